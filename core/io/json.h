#pragma once
// Private to core: it brings in nlohmann-json.

#include <nlohmann/json.hpp>

#include "core/base/enum_names.h"

namespace beliefscope {

using Json = nlohmann::json;

inline bool has(const Json& json, const char* key) {
    return json.contains(key) && !json[key].is_null();
}

/// The enumeration value that is named under `key`, if any.
template <class Enum>
std::optional<Enum> choiceIn(const Json& json, const char* key) try {
    return has(json, key) ? std::optional(parseWord<Enum>(json[key].get<std::string>())) : std::nullopt;
} catch (const UsageError& error) {
    throw UsageError(std::string(key) + ": " + error.what());
}

/// Gives `read` the parsed text. Bad syntax, and a value that `read` finds of the wrong type, become an InputError.
template <class Read>
auto readJson(const fs::path& file, std::string_view text, Read read) {
    const auto limitDepth = [&](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        if (depth > 32) throw InputError(file, "its JSON is nested more than 32 deep");
        return true;
    };
    try {
        return read(Json::parse(text, limitDepth));
    } catch (const Json::exception& error) {
        const std::string message = error.what();
        throw InputError(file, "its JSON is not as expected:" + message.substr(message.find(']') + 1, 200));
    } catch (const UsageError& error) {
        throw InputError(file, error.what());
    }
}

}  // namespace beliefscope
