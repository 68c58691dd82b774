#include "core/study/settings.h"

#include <cmath>

#include "core/base/named.h"
#include "core/belief/conformal.h"
#include "core/methods/catalogue.h"
#include "core/study/demos.h"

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
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
        throw UsageError("a parameter is set as name=value, not \"" + std::string(assignment) + "\"");
    }
    std::string_view name = assignment.substr(0, equals);
    const bool isForRule = name.starts_with(kRulePrefix);
    if (isForRule) name.remove_prefix(kRulePrefix.size());
    const Parameter& parameter = isForRule ? findNamed(findRule(rule).parameters, name, "parameter of " + rule)
                                           : findNamed(findMethod(method).parameters, name, "parameter of " + method);
    (isForRule ? ruleParameters : methodParameters[method])[parameter.name] =
        parseValue(parameter, assignment.substr(equals + 1));
}

void Settings::assignGoal(std::string_view goal) {
    const std::vector<std::string_view> parts = split(goal, '=');
    if (parts.size() == 2 && parts[0] == "errors") {
        errorGoal = parseValue({.name = "errors", .minimum = kLeastErrorGoal, .maximum = kMostErrorGoal}, parts[1]);
    } else if (parts.size() == 2 && parts[0] == "coverage") {
        if (findMethod(method).kind == MethodKind::Score)
            throw UsageError(method + " always answers with one class, so it cannot meet a goal of coverage");
        setCoverageGoal(parseValue({.name = "coverage", .minimum = 0.5, .maximum = 0.9999}, parts[1]));
    } else {
        throw UsageError("a goal is errors=SHARE or coverage=SHARE, such as errors=0.01, not \"" + std::string(goal) +
                         '"');
    }
}

void Settings::setCoverageGoal(double coverage) {
    if (!findRule(rule).scores) rule = lacRule().name;
    ruleParameters[missRateParameter().name] = std::round((1 - coverage) * 1e9) / 1e9;
}

bool Settings::isConformal() const {
    return findMethod(method).kind == MethodKind::Belief && findRule(rule).scores;
}

bool Settings::decidesLike(const Settings& other) const {
    const Method& own = findMethod(method);
    const bool isRuleAlike =
        rule == other.rule && areAlike(findRule(rule).parameters, ruleParameters, other.ruleParameters);
    return method == other.method && errorGoal == other.errorGoal && (own.kind == MethodKind::Score || isRuleAlike) &&
           areAlike(own.parameters, parametersOf(method), other.parametersOf(method));
}

Settings initialSettings(const StudySpec& spec) {
    return spec.demo.empty() ? Settings() : Settings{.method = findDemo(spec.demo).method};
}

}  // namespace beliefscope
