#pragma once

#include "core/base/parameters.h"

namespace beliefscope {

inline constexpr double kLeastErrorGoal = 0.0001;
inline constexpr double kMostErrorGoal = 0.5;

/// How a study's outputs become decisions.
struct Settings {
    std::string method = "calibrated";
    /// The parameters by method name, so that each method keeps its own while others are tried.
    std::map<std::string, ParameterValues> methodParameters;
    std::string rule = "largest-mass";
    ParameterValues ruleParameters;
    /// The largest share of errors to allow among accepted samples, or 0 for no goal. The reference set chooses the
    /// threshold.
    double errorGoal = 0;

    ParameterValues parametersOf(const std::string& methodName) const;
    /// Takes "name=value" for the method, or "rule.name=value" for the rule. Throws UsageError.
    void assign(std::string_view assignment);
    /// Takes "errors=0.01", or "coverage=0.99", which chooses a conformal rule. Throws UsageError.
    void assignGoal(std::string_view goal);
    void setCoverageGoal(double coverage);

    /// Returns whether the rule is conformal and the method uses a rule.
    bool isConformal() const;
    /// Returns whether any threshold is chosen on the reference set.
    bool needsCalibration() const { return errorGoal > 0 || isConformal(); }
    /// Returns whether both settings give the same decisions. Unused methods' parameters and a score method's rule are
    /// ignored.
    bool decidesLike(const Settings& other) const;

    bool operator==(const Settings&) const = default;
};

}  // namespace beliefscope
