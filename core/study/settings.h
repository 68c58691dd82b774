#pragma once

#include <optional>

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
    /// Whether α and the goals of errors and coverage must hold within each class, rather than on average.
    bool isByClass = false;
    /// Whether repeat shots of one scene count as one reference sample.
    bool groupsRepeats = true;

    /// The names of the classes that may ship. All others are defects.
    std::vector<std::string> passClasses;
    /// The largest share of defects to let pass, or 0 for no goal.
    double escapeGoal = 0;
    /// The user's own threshold for passing, as log-odds. It replaces the goal's.
    std::optional<double> passThreshold;

    ParameterValues parametersOf(const std::string& methodName) const;
    /// Takes "name=value" for the method, or "rule.name=value" for the rule. Throws UsageError.
    void assign(std::string_view assignment);
    /// Takes "errors=0.01", "escapes=0.05", or "coverage=0.99", which chooses a conformal rule. Throws UsageError.
    void assignGoal(std::string_view goal);
    void setCoverageGoal(double coverage);
    /// Removes every goal, and the user's threshold for passing. The pass classes stay.
    void dropGoals();

    /// Returns whether the rule is conformal and the method uses a rule.
    bool isConformal() const;
    /// Returns whether part of the reference set is held out of the fit, to choose a threshold on.
    bool needsCalibration() const { return errorGoal > 0 || isConformal(); }
    /// Returns whether both settings give the same decisions. Unused methods' parameters and a score method's rule are
    /// ignored, and so is pass or fail.
    bool decidesLike(const Settings& other) const;

    bool operator==(const Settings&) const = default;
};

}  // namespace beliefscope
