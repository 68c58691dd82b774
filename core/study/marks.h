#pragma once

#include <set>

#include "core/study/study.h"

namespace beliefscope {

/// The user's notes on one sample. They never change a source file.
struct Mark {
    std::set<std::string> tags;
    /// The name of the class that the sample should have had, or kOutOfDomainLabel.
    std::string correctedLabel;

    bool empty() const { return tags.empty() && correctedLabel.empty(); }
    bool operator==(const Mark&) const = default;
};

inline constexpr const char* kOutOfDomainLabel = "(foreign)";

/// Marks by Study::keyOf. The marks of samples that a study lacks are kept, since their files may come back.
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

/// Returns the labels with the marks' corrections applied. A corrected label that names no class adds one.
Labels withCorrections(Labels labels, const RowMarks& marks);

}  // namespace beliefscope
