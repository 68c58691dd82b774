#include "core/study/marks.h"

namespace beliefscope {

void applyChanges(Marks& marks, const Marks& changes) {
    for (const auto& [key, mark] : changes) {
        marks[key] = mark;
        if (mark.empty()) marks.erase(key);
    }
}

void mergeChanges(Marks& marks, const Marks& base, const Marks& changes) {
    for (const auto& [key, after] : changes) {
        const Mark before = base.contains(key) ? base.at(key) : Mark();
        Mark& mark = marks[key];
        std::erase_if(mark.tags, [&, &kept = after.tags](const std::string& tag) {
            return before.tags.contains(tag) && !kept.contains(tag);
        });
        std::ranges::set_difference(after.tags, before.tags, std::inserter(mark.tags, mark.tags.end()));
        if (after.correctedLabel != before.correctedLabel) mark.correctedLabel = after.correctedLabel;
        if (mark.empty()) marks.erase(key);
    }
}

Marks changesBetween(const Marks& from, const Marks& to) {
    Marks changes = to;
    for (const auto& [key, mark] : from) {
        if (changes[key] == mark) changes.erase(key);
    }
    return changes;
}

RowMarks marksByRow(const Marks& marks, const Study& study) {
    std::vector<std::string> keys;
    for (const auto& [key, mark] : marks) keys.push_back(key);
    RowMarks byRow;
    for (const auto& [key, row] : study.rowsOf(keys)) byRow[row] = marks.at(key);
    return byRow;
}

Labels withCorrections(Labels labels, const RowMarks& marks) {
    for (const auto& [row, mark] : marks) {
        const std::string& name = mark.correctedLabel;
        if (!name.empty()) labels.corrections[row] = name == kOutOfDomainLabel ? kOutOfDomain : labels.addClass(name);
    }
    return labels;
}

}  // namespace beliefscope
