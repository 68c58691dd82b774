#include "core/label/classes.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr const char* kOwnClassKey = "class:";
constexpr const char* kNewClassKey = "new-class:";

std::string shownName(const std::string& own, const Marks& marks) {
    const auto mark = marks.find(kOwnClassKey + own);
    return mark != marks.end() && mark->second.hasLabel() ? mark->second.label.names.front() : own;
}

void relabelIn(Marks& changes, const Marks& marks, const std::string& key, const Words& names, int step) {
    const Mark before = marks.contains(key) ? marks.at(key) : Mark();
    Mark mark = before;
    mark.relabel(names, step);
    if (mark.hasLabel()) mark.tags.erase(kSkippedTag);
    if (mark != before) changes[key] = std::move(mark);
}

std::optional<std::string> classTyped(std::string_view text, const Words& classes) {
    auto found = std::ranges::find(classes, text);
    if (found == classes.end()) found = std::ranges::find(classes, folded(text), folded);
    return found == classes.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

UserClasses classesOf(const Words& own, const Marks& marks) {
    UserClasses classes;
    std::unordered_map<std::string, int> indices;
    const auto add = [&](const std::string& name) {
        const auto [entry, isNew] = indices.try_emplace(name, std::ssize(classes.names));
        if (isNew) classes.names.push_back(name);
        return entry->second;
    };
    // A model may give two classes the same name, as ImageNet's do. Only the user merges classes.
    std::set<std::string> chosenNames;
    for (const std::string& name : own) {
        if (marks.contains(kOwnClassKey + name)) chosenNames.insert(shownName(name, marks));
    }
    for (const std::string& name : own) {
        const std::string shown = shownName(name, marks);
        const bool isTwin = indices.contains(shown) && !chosenNames.contains(shown);
        if (isTwin) classes.names.push_back(shown);
        classes.ofOwn.push_back(isTwin ? static_cast<int>(classes.names.size()) - 1 : add(shown));
    }
    for (const bool isOfNewClass : {true, false}) {
        for (const auto& [key, mark] : marks) {
            if (isOfNewClass ? !key.starts_with(kNewClassKey) : isClassKey(key)) continue;
            for (const std::string& name : mark.label.names) {
                if (name != kOutOfDomainLabel) add(name);
            }
        }
    }
    return classes;
}

bool isClassKey(const std::string& key) {
    return key.starts_with(kOwnClassKey) || key.starts_with(kNewClassKey);
}

Words labelTyped(std::string_view text, const Words& classes) {
    text = trimmed(text);
    if (text.empty()) return {};
    if (const auto whole = classTyped(text, classes)) return {*whole};
    if (folded(text) == UserLabel{{kOutOfDomainLabel}}.inWords()) return {kOutOfDomainLabel};
    constexpr std::string_view kOr = " or ";
    std::set<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(kOr, start), text.size());
        const auto part = classTyped(trimmed(text.substr(start, end - start)), classes);
        if (!part) return {std::string(text)};
        parts.insert(*part);
        start = end + kOr.size();
    }
    return {parts.begin(), parts.end()};
}

Marks labelling(const Words& own, const Marks& marks, const Words& keys, const Words& names) {
    const int step = nextStep(marks);
    const Words classes = classesOf(own, marks).names;
    Marks changes;
    for (const std::string& name : names) {
        if (name == kOutOfDomainLabel || std::ranges::count(classes, name) > 0) continue;
        relabelIn(changes, marks, fmt::format("{}{:08}.{}", kNewClassKey, step, changes.size()), {name}, step);
    }
    for (const std::string& key : keys) relabelIn(changes, marks, key, names, step);
    return changes;
}

Marks renaming(const Words& own, const Marks& marks, const std::string& from, const std::string& to) {
    const int step = nextStep(marks);
    Marks changes;
    for (const auto& [key, mark] : marks) {
        std::set<std::string> names(mark.label.names.begin(), mark.label.names.end());
        if (names.erase(from) == 0) continue;
        names.insert(to);
        relabelIn(changes, marks, key, {names.begin(), names.end()}, step);
    }
    for (const std::string& name : own) {
        if (from != to && shownName(name, marks) == from) relabelIn(changes, marks, kOwnClassKey + name, {to}, step);
    }
    return changes;
}

}  // namespace beliefscope
