#include "core/base/parameters.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/named.h"

namespace beliefscope {

double valueOf(const Parameter& parameter, const ParameterValues& values) {
    const auto found = values.find(parameter.name);
    return found == values.end() ? parameter.initial : found->second;
}

double parseValue(const Parameter& parameter, std::string_view text) {
    const auto& choices = parameter.choices;
    if (!choices.empty()) {
        const auto found = std::find(choices.begin(), choices.end(), text);
        if (found != choices.end()) return static_cast<double>(found - choices.begin());
        throw UsageError(fmt::format("{} must be {}, not \"{}\"", parameter.name, listInWords(choices, "or"), text));
    }
    const auto value = parseNumber<double>(text);
    const bool isWhole = parameter.decimals == 0;
    if (value && *value >= parameter.minimum && *value <= parameter.maximum &&
        (!isWhole || *value == std::floor(*value)))
        return *value;
    throw UsageError(fmt::format("{} must be a {}number from {} to {}, not \"{}\"", parameter.name,
                                 isWhole ? "whole " : "", parameter.minimum, parameter.maximum, text));
}

void assignValue(const std::vector<Parameter>& parameters, std::string_view assignment, const std::string& owner,
                 ParameterValues& values) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos)
        throw UsageError(fmt::format("a parameter is set as name=value, not \"{}\"", assignment));
    const Parameter& parameter = findNamed(parameters, assignment.substr(0, equals), "parameter of " + owner);
    values[parameter.name] = parseValue(parameter, assignment.substr(equals + 1));
}

}  // namespace beliefscope
