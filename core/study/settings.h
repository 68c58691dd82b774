#pragma once

#include <map>
#include <string>

#include "core/base/parameters.h"
#include "core/study/spec.h"

namespace beliefscope {

/// How a study's outputs become decisions.
struct Settings {
    std::string method = "calibrated";
    /// By method name, so that each method keeps its own while others are tried.
    std::map<std::string, ParameterValues> methodParameters;
    std::string rule = "largest-mass";
    ParameterValues ruleParameters;

    ParameterValues parametersOf(const std::string& methodName) const;
    /// Takes "name=value" for the method, or "rule.name=value" for the rule. Throws UsageError.
    void assign(std::string_view assignment);

    bool operator==(const Settings&) const = default;
};

Settings initialSettings(const StudySpec& spec);

}  // namespace beliefscope
