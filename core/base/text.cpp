#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace beliefscope {
namespace {

constexpr std::string_view kFirstStrongIsolate = "\xE2\x81\xA8";  // NOLINT(misc-misleading-bidirectional)
constexpr std::string_view kPopIsolate = "\xE2\x81\xA9";

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\n";
    const std::size_t first = text.find_first_not_of(kSpace);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string asciiLower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

bool isNaturallyBefore(const std::string& a, const std::string& b) {
    return ::strverscmp(a.c_str(), b.c_str()) < 0;
}

std::string isolated(std::string_view name) {
    // In UTF-8: Hebrew to Arabic Extended, the marks, embeddings and isolates, the presentation forms, and old scripts.
    static const std::array<std::pair<std::string_view, std::string_view>, 7> ranges{{{"\xD6\x90", "\xE0"},
                                                                                      {"\xE0\xA0", "\xE0\xA4"},
                                                                                      {"\xE2\x80\x8F", "\xE2\x80\x90"},
                                                                                      {"\xE2\x80\xAA", "\xE2\x80\xAF"},
                                                                                      {"\xE2\x81\xA6", "\xE2\x81\xAA"},
                                                                                      {"\xEF\xAC\x9D", "\xEF\xBC"},
                                                                                      {"\xF0\x90\xA0", "\xF0\x91"}}};
    for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(1)) {
        if (std::ranges::any_of(ranges, [&](const auto& range) { return rest >= range.first && rest < range.second; }))
            return fmt::format("{}{}{}", kFirstStrongIsolate, name, kPopIsolate);
    }
    return std::string(name);
}

std::string withoutIsolates(std::string text) {
    for (const std::string_view mark : {kFirstStrongIsolate, kPopIsolate}) {
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at))
            text.erase(at, mark.size());
    }
    return text;
}

std::string listInWords(const std::vector<std::string>& items, std::string_view conjunction, std::size_t most,
                        std::string_view rest) {
    std::vector<std::string> shown = items;
    if (items.size() > most) {
        shown.resize(most - 1);
        shown.push_back(fmt::format("{} {}", items.size() - shown.size(), rest));
    }
    std::string text;
    for (std::size_t i = 0; i < shown.size(); ++i) {
        if (i > 0) text += i + 1 < shown.size() ? ", " : fmt::format(" {} ", conjunction);
        text += isolated(shown[i]);
    }
    return text;
}

}  // namespace beliefscope
