#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

using Words = std::vector<std::string>;

std::string_view trimmed(std::string_view text);
std::string asciiLower(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);

/// Returns a name that can stand in a sentence. If it has right-to-left letters or marks of direction, it is put
/// between Unicode's isolates, so that it cannot turn the words around it.
std::string isolated(std::string_view name);
/// Takes those isolates out again, for the name of a file.
std::string withoutIsolates(std::string text);

/// Joins items as "a", "a or b" or "a, b or c". A list of more than `most` items is shortened: "a, b or 7 more",
/// with `rest` as its last word.
std::string listInWords(const std::vector<std::string>& items, std::string_view conjunction, std::size_t most = 6,
                        std::string_view rest = "more");

/// Compares in natural order, in which "2" comes before "10".
bool isNaturallyBefore(const std::string& a, const std::string& b);

/// Parses the whole of `text` as a number, independently of the locale. Returns nothing if it is not one.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const auto result = std::from_chars(text.data(), text.data() + text.size(), value);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size()) return std::nullopt;
    return value;
}

}  // namespace beliefscope
