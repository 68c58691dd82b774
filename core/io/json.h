#pragma once
// Private to core: it brings in nlohmann-json.

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/text.h"

namespace beliefscope {

using Json = nlohmann::json;

inline bool has(const Json& json, const char* key) {
    return json.contains(key) && !json[key].is_null();
}

// An enumeration is stored as one of `words`, which follow its order.

template <class Choice>
const std::string& wordFor(Choice choice, const std::vector<std::string>& words) {
    return words.at(static_cast<std::size_t>(choice));
}

template <class Choice>
std::optional<Choice> choiceIn(const Json& json, const char* key, const std::vector<std::string>& words) {
    if (!has(json, key)) return std::nullopt;
    const auto found = std::find(words.begin(), words.end(), json[key].get<std::string>());
    if (found != words.end()) return static_cast<Choice>(found - words.begin());
    throw UsageError(std::string(key) + " must be " + listInWords(words, "or", words.size()) + ", not " +
                     json[key].dump());
}

/// Gives `read` the parsed text. Bad syntax, and a value that `read` finds of the wrong type, become an InputError.
template <class Read>
auto readJson(const std::filesystem::path& file, std::string_view text, Read read) {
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
