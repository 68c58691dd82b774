#include "core/base/text.h"

#include <fmt/core.h>

#include <cstring>

namespace beliefscope {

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
        text += shown[i];
    }
    return text;
}

}  // namespace beliefscope
