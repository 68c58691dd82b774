#pragma once
// This header is private to core, because it includes nlohmann-json.

#include <nlohmann/json.hpp>

#include "core/analysis/analysis.h"

namespace beliefscope {

using OrderedJson = nlohmann::ordered_json;

inline OrderedJson number(std::optional<double> value) {
    return value ? OrderedJson(*value) : OrderedJson();
}

inline OrderedJson intervalJson(const std::optional<Interval>& interval) {
    return interval ? OrderedJson::array({interval->low, interval->high}) : OrderedJson();
}

inline std::string written(const OrderedJson& json) {
    return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
}

/// Formats a number with four decimals, or a dash if there is none.
std::string fourPlaces(std::optional<double> value);
/// Lists each declared parameter with its value, or with the name of its choice.
OrderedJson parametersJson(const std::vector<Parameter>& declared, const ParameterValues& values);
OrderedJson summaryOf(const Analysis& analysis, double rejectShare);

}  // namespace beliefscope
