#include "core/study/settings_json.h"

#include <fmt/core.h>

#include "core/belief/rules.h"
#include "core/methods/catalogue.h"

namespace beliefscope {

ParameterValues parametersFrom(const std::vector<Parameter>& parameters, const Json& json) {
    auto values = json.get<ParameterValues>();
    for (const Parameter& parameter : parameters) {
        const double value = valueOf(parameter, values);
        if (parameter.choices.empty()) parseValue(parameter, fmt::format("{}", value));
        if (!parameter.choices.empty() && (value < 0 || value >= static_cast<double>(parameter.choices.size())))
            throw UsageError(fmt::format("{} has no choice {}", parameter.name, value));
    }
    return values;
}

Json settingsJson(const Settings& settings) {
    return {{"method", settings.method},
            {"parameters", settings.methodParameters},
            {"rule", settings.rule},
            {"rule_parameters", settings.ruleParameters},
            {"error_goal", settings.errorGoal}};
}

Settings settingsFrom(const Json& json) {
    Settings settings;
    settings.method = findMethod(json.value("method", settings.method)).name;
    settings.rule = findRule(json.value("rule", settings.rule)).name;
    settings.ruleParameters =
        parametersFrom(findRule(settings.rule).parameters, json.value("rule_parameters", Json::object()));
    for (const auto& [method, values] : json.value("parameters", Json::object()).get<std::map<std::string, Json>>())
        settings.methodParameters[method] = parametersFrom(findMethod(method).parameters, values);
    if (const double goal = json.value("error_goal", 0.0); goal != 0)
        settings.assignGoal(fmt::format("errors={}", goal));
    return settings;
}

}  // namespace beliefscope
