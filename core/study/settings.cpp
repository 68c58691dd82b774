#include "core/study/settings.h"

#include "core/base/named.h"
#include "core/belief/rules.h"
#include "core/methods/catalogue.h"
#include "core/study/demos.h"

namespace beliefscope {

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

Settings initialSettings(const StudySpec& spec) {
    return spec.demo.empty() ? Settings() : Settings{.method = findDemo(spec.demo).method};
}

}  // namespace beliefscope
