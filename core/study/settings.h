#pragma once

#include <map>
#include <string>

#include "core/base/parameters.h"

namespace beliefscope {

inline constexpr double kLeastErrorGoal = 0.0001;
inline constexpr double kMostErrorGoal = 0.5;

/// How a study's outputs become decisions.
struct Settings {
    std::string method = "calibrated";
    /// By method name, so that each method keeps its own while others are tried.
    std::map<std::string, ParameterValues> methodParameters;
    std::string rule = "largest-mass";
    ParameterValues ruleParameters;
    /// The most errors among accepted samples, as a share, for a threshold that the reference set chooses; 0 for none.
    double errorGoal = 0;

    ParameterValues parametersOf(const std::string& methodName) const;
    /// Takes "name=value" for the method, or "rule.name=value" for the rule. Throws UsageError.
    void assign(std::string_view assignment);
    /// Takes "errors=0.01", or "coverage=0.99", which chooses a conformal rule. Throws UsageError.
    void assignGoal(std::string_view goal);
    void setCoverageGoal(double coverage);

    /// Whether the rule is conformal, and the method one that takes a rule.
    bool isConformal() const;
    /// Whether some threshold is chosen on the reference set.
    bool needsCalibration() const { return errorGoal > 0 || isConformal(); }
    /// Whether both give the same decisions: the other methods' parameters do not count, nor a score method's rule.
    bool decidesLike(const Settings& other) const;

    bool operator==(const Settings&) const = default;
};

}  // namespace beliefscope
