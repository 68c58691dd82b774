#include "core/study/settings_json.h"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <utility>

#include "core/belief/rules.h"
#include "core/methods/catalogue.h"

namespace beliefscope {

Json nameJson(const std::string& name) {
    return utf8::is_valid(name) ? Json(name) : Json(std::vector<std::uint8_t>(name.begin(), name.end()));
}

std::string nameFrom(const Json& json) {
    if (!json.is_array()) return json.get<std::string>();
    const auto bytes = json.get<std::vector<std::uint8_t>>();
    return {bytes.begin(), bytes.end()};
}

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
            {"error_goal", settings.errorGoal},
            {"by_class", settings.isByClass},
            {"group_repeats", settings.groupsRepeats},
            {"pass", collect<Json>(settings.passClasses, nameJson)},
            {"escape_goal", settings.escapeGoal},
            {"pass_threshold", settings.passThreshold ? Json(*settings.passThreshold) : Json()}};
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
    if (const double goal = json.value("escape_goal", 0.0); goal != 0)
        settings.assignGoal(fmt::format("escapes={}", goal));
    settings.isByClass = json.value("by_class", false);
    settings.groupsRepeats = json.value("group_repeats", true);
    settings.passClasses = collect<std::string>(json.value("pass", Json::array()), nameFrom);
    if (has(json, "pass_threshold")) settings.passThreshold = json["pass_threshold"].get<double>();
    return settings;
}

Settings withFirstFormatFit(Settings settings) {
    const std::string method = std::exchange(settings.method, "calibrated");
    settings.assign("score=three-terms");
    settings.method = method;
    settings.groupsRepeats = false;
    return settings;
}

}  // namespace beliefscope
