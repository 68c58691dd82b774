#pragma once

#include <algorithm>
#include <cstdint>

#include "core/base/error.h"
#include "core/base/text.h"

namespace beliefscope {

/// The names of an enumeration's values, in their order and separated by bars. Flags, projects, lessons and output
/// files all spell the values this way. Each enumeration specialises it just below its own definition.
template <class Enum>
inline constexpr std::string_view kNames;

template <class Enum>
std::string wordFor(Enum value) {
    return std::string(split(kNames<Enum>, '|').at(static_cast<std::size_t>(value)));
}

/// The value that `text` names. Throws UsageError with the allowed `names`, which may be just the first few.
template <class Enum>
Enum parseWord(std::string_view text, std::string_view names = kNames<Enum>) {
    const std::vector<std::string_view> words = split(names, '|');
    const auto found = std::ranges::find(words, text);
    if (found != words.end()) return static_cast<Enum>(found - words.begin());
    throw UsageError("it takes " + listInWords({words.begin(), words.end()}, "or", words.size()) + ", not \"" +
                     std::string(text) + '"');
}

}  // namespace beliefscope
