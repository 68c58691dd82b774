#include "core/study/marks.h"

#include <algorithm>
#include <tuple>

namespace beliefscope {

std::string UserLabel::inWords() const {
    return names == Words{kOutOfDomainLabel} ? "none of these" : listInWords(names, "or", names.size());
}

void Mark::relabel(Words names, int step) {
    if (names == label.names) return;
    if (hasLabel()) earlier.push_back(label);
    label = {std::move(names), step};
    if (hasLabel()) return;
    label = {};
    earlier.clear();
}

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
        if (after.label != before.label) std::tie(mark.label, mark.earlier) = std::tie(after.label, after.earlier);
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

bool haveSameLabels(const Marks& some, const Marks& others) {
    const auto isIn = [](const Marks& part, const Marks& whole) {
        return std::ranges::all_of(part, [&](const auto& entry) {
            static const Mark none;
            const auto found = whole.find(entry.first);
            const Mark& other = found == whole.end() ? none : found->second;
            return entry.second.label == other.label &&
                   entry.second.tags.contains(kSkippedTag) == other.tags.contains(kSkippedTag);
        });
    };
    return isIn(some, others) && isIn(others, some);
}

int nextStep(const Marks& marks) {
    int last = 0;
    for (const auto& [key, mark] : marks) last = std::max(last, mark.label.step);
    return last + 1;
}

std::vector<MarksEdit> historyOf(Marks marks, std::size_t most) {
    std::map<int, std::vector<std::string>> keysAt;
    for (const auto& [key, mark] : marks) keysAt[mark.label.step].push_back(key);
    std::vector<MarksEdit> edits;
    while (edits.size() < most && !keysAt.empty() && keysAt.rbegin()->first > 0) {
        MarksEdit& edit = edits.emplace_back();
        const auto last = keysAt.extract(std::prev(keysAt.end()));
        for (const std::string& key : last.mapped()) {
            Mark& mark = marks[key];
            edit.after[key] = mark;
            mark.label = mark.earlier.empty() ? UserLabel() : mark.earlier.back();
            if (!mark.earlier.empty()) mark.earlier.pop_back();
            edit.before[key] = mark;
            keysAt[mark.label.step].push_back(key);
        }
    }
    std::reverse(edits.begin(), edits.end());
    return edits;
}

}  // namespace beliefscope
