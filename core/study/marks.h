#pragma once

#include <set>
#include <vector>

#include "core/base/text.h"
#include "core/study/study.h"

namespace beliefscope {

/// A label that the user gave.
struct UserLabel {
    /// The name of a class, the names of several if it is one of them, or kOutOfDomainLabel. It is empty for no label.
    Words names;
    /// The edits of a project are numbered from 1. It is 0 for a label from a format that did not number them.
    int step = 0;

    /// Such as "crack or fray".
    std::string inWords() const;
    bool operator==(const UserLabel&) const = default;
};

/// The user's notes on one sample. They never change a source file.
struct Mark {
    std::set<std::string> tags;
    UserLabel label;
    /// The labels that it had before, the oldest first.
    std::vector<UserLabel> earlier;

    bool hasLabel() const { return !label.names.empty(); }
    bool empty() const { return tags.empty() && !hasLabel(); }
    /// Changes the label and remembers the one before, unless they are the same. No names remove it and its history.
    void relabel(Words names, int step);
    bool operator==(const Mark&) const = default;
};

/// The tag of a sample that the user passed over while labelling.
inline constexpr const char* kSkippedTag = "skipped";

/// Marks by Study::keyOf. The marks of samples that a study lacks are kept, since their files may come back. Edits of
/// the classes are marks too, so that they are undone, drafted and merged alike; see core/label/classes.h.
using Marks = std::map<std::string, Mark>;
using RowMarks = std::map<std::size_t, Mark>;

/// Replaces the marks of the changed samples. An empty mark removes the one that was there.
void applyChanges(Marks& marks, const Marks& changes);

/// Applies changes that were made to `base` to marks that someone else may have changed meanwhile. Only the tags that
/// were added or removed, and the labels that were changed, are carried over.
void mergeChanges(Marks& marks, const Marks& base, const Marks& changes);
/// Returns the changes that turn `from` into `to`.
Marks changesBetween(const Marks& from, const Marks& to);

RowMarks marksByRow(const Marks& marks, const Study& study);

/// Returns whether both have the same labels and skipped samples, whatever their other tags.
bool haveSameLabels(const Marks& some, const Marks& others);

/// Returns the number for the next edit of the labels.
int nextStep(const Marks& marks);

/// One edit of the labels.
struct MarksEdit {
    Marks before;
    Marks after;
};

/// Returns up to `most` of the latest edits that led to these labels, the oldest first.
std::vector<MarksEdit> historyOf(Marks marks, std::size_t most);

}  // namespace beliefscope
