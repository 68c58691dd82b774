#pragma once

#include "core/base/error.h"
#include "core/base/rows.h"
#include "core/base/text.h"

namespace beliefscope {

template <class Entry>
std::vector<std::string> namesOf(const std::vector<Entry>& entries) {
    return collect<std::string>(entries, [&](const Entry& entry) { return entry.name; });
}

/// Finds an entry in a catalogue. If there is none, it throws a UsageError that lists the names.
template <class Entry>
const Entry& findNamed(const std::vector<Entry>& entries, std::string_view name, std::string_view kind) {
    for (const Entry& entry : entries) {
        if (entry.name == name) return entry;
    }
    const std::string others =
        entries.empty() ? "it has none" : "choose " + listInWords(namesOf(entries), "or", entries.size());
    throw UsageError("there is no " + std::string(kind) + " named \"" + std::string(name) + "\"; " + others);
}

}  // namespace beliefscope
