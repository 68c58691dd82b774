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

OrderedJson summaryOf(const Analysis& analysis, double rejectShare);

}  // namespace beliefscope
