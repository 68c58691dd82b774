#include "core/data/class_names.h"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace beliefscope {
namespace {

constexpr std::uintmax_t kLargestFile = 16U << 20;

std::string loosened(std::string_view name) {
    std::string loose = asciiLower(trimmed(name));
    std::replace(loose.begin(), loose.end(), '_', ' ');
    return loose;
}

}  // namespace

std::vector<std::string> readClassNames(const std::filesystem::path& file) {
    requireReadableFile(file);
    if (std::filesystem::file_size(file) > kLargestFile) throw InputError(file, "a list of class names ends at 16 MiB");
    std::string text = readFile(file);
    if (!utf8::is_valid(text) || text.find('\0') != std::string::npos) {
        throw InputError(file, "this is not UTF-8 text; save it as UTF-8, with one class name a line");
    }
    if (utf8::starts_with_bom(text)) text.erase(0, 3);
    std::replace(text.begin(), text.end(), '\r', '\n');

    std::vector<std::string> names;
    for (const std::string_view line : split(text, '\n')) {
        if (!trimmed(line).empty()) names.emplace_back(trimmed(line));
    }
    if (names.empty()) throw InputError(file, "it names no classes");
    if (names.front().starts_with('{') || names.front() == "[" || names.front().starts_with("[\"")) {
        throw InputError(file, "this is JSON; class names are read as text, one a line");
    }
    return names;
}

ClassFinder::ClassFinder(const std::vector<std::string>& classes) {
    for (std::size_t k = 0; k < classes.size(); ++k) {
        exact_.emplace(classes[k], k);
        loose_.emplace(loosened(classes[k]), k);
        if (parseNumber<std::size_t>(classes[k]).value_or(k) != k) takesIndices_ = false;
    }
}

std::optional<int> ClassFinder::find(std::string_view name, bool mayBeIndex) const {
    auto matches = exact_.equal_range(name);
    if (matches.first == matches.second) matches = loose_.equal_range(loosened(name));
    if (matches.first == matches.second) {
        const auto index = parseNumber<std::size_t>(name);
        return mayBeIndex && takesIndices_ && index && *index < exact_.size() ? std::optional<int>(*index)
                                                                              : std::nullopt;
    }
    const auto second = std::next(matches.first);
    if (second == matches.second) return matches.first->second;
    throw InputError(fmt::format("\"{}\" could be class {} or class {}; give those classes different names", name,
                                 matches.first->second, second->second));
}

}  // namespace beliefscope
