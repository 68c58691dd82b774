#include "core/base/parameters.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"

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

}  // namespace beliefscope
