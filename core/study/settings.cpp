#include "core/study/settings.h"

#include <cmath>

#include "core/base/named.h"
#include "core/belief/conformal.h"
#include "core/methods/catalogue.h"

namespace beliefscope {
namespace {

bool areAlike(const std::vector<Parameter>& parameters, const ParameterValues& some, const ParameterValues& others) {
    return std::ranges::all_of(parameters,
                               [&](const Parameter& one) { return valueOf(one, some) == valueOf(one, others); });
}

}  // namespace

ParameterValues Settings::parametersOf(const std::string& methodName) const {
    const auto found = methodParameters.find(methodName);
    return found == methodParameters.end() ? ParameterValues() : found->second;
}

void Settings::assign(std::string_view assignment) {
    constexpr std::string_view kRulePrefix = "rule.";
    if (assignment.starts_with(kRulePrefix))
        return assignValue(findRule(rule).parameters, assignment.substr(kRulePrefix.size()), rule, ruleParameters);
    assignValue(findMethod(method).parameters, assignment, method, methodParameters[method]);
}

void Settings::assignGoal(std::string_view goal) {
    const std::vector<std::string_view> parts = split(goal, '=');
    if (parts.size() == 2 && parts[0] == "errors") {
        errorGoal = parseValue({.name = "errors", .minimum = kLeastErrorGoal, .maximum = kMostErrorGoal}, parts[1]);
    } else if (parts.size() == 2 && parts[0] == "escapes") {
        escapeGoal = parseValue({.name = "escapes", .minimum = kLeastErrorGoal, .maximum = kMostErrorGoal}, parts[1]);
        passThreshold.reset();
    } else if (parts.size() == 2 && parts[0] == "coverage") {
        if (findMethod(method).kind == MethodKind::Score)
            throw UsageError(method + " always answers with one class, so it cannot meet a goal of coverage");
        setCoverageGoal(parseValue({.name = "coverage", .minimum = 0.5, .maximum = 0.9999}, parts[1]));
    } else {
        throw UsageError("a goal is errors=SHARE, coverage=SHARE or escapes=SHARE, such as errors=0.01, not \"" +
                         std::string(goal) + '"');
    }
}

void Settings::setCoverageGoal(double coverage) {
    if (!findRule(rule).scores) rule = lacRule().name;
    ruleParameters[missRateParameter().name] = std::round((1 - coverage) * 1e9) / 1e9;
}

void Settings::dropGoals() {
    errorGoal = escapeGoal = 0;
    passThreshold.reset();
    if (findRule(rule).scores) rule = Settings().rule;
}

bool Settings::isConformal() const {
    return findMethod(method).kind == MethodKind::Belief && findRule(rule).scores;
}

bool Settings::decidesLike(const Settings& other) const {
    const Method& own = findMethod(method);
    const bool isRuleAlike =
        rule == other.rule && areAlike(findRule(rule).parameters, ruleParameters, other.ruleParameters);
    return method == other.method && errorGoal == other.errorGoal && isByClass == other.isByClass &&
           groupsRepeats == other.groupsRepeats && (own.kind == MethodKind::Score || isRuleAlike) &&
           areAlike(own.parameters, parametersOf(method), other.parametersOf(method));
}

}  // namespace beliefscope
