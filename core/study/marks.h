#pragma once

#include <map>
#include <set>

#include "core/study/study.h"

namespace beliefscope {

/// What the user has noted of a sample. It changes no metric, and no source file.
struct Mark {
    std::set<std::string> tags;
    /// The name of the class that it should have had, or kOutOfDomainLabel.
    std::string correctedLabel;

    bool empty() const { return tags.empty() && correctedLabel.empty(); }
    bool operator==(const Mark&) const = default;
};

inline constexpr const char* kOutOfDomainLabel = "(foreign)";

/// By Study::keyOf. Those of samples that a study lacks are kept, since the files may come back.
using Marks = std::map<std::string, Mark>;
using RowMarks = std::map<std::size_t, Mark>;

/// An empty mark among the changes removes the one that was there.
void applyChanges(Marks& marks, const Marks& changes);

/// The changes that turn `from` into `to`.
Marks changesBetween(const Marks& from, const Marks& to);

RowMarks marksByRow(const Marks& marks, const Study& study);

/// Returns the labels with the marks' corrections applied. A corrected label that names no class adds one.
Labels withCorrections(Labels labels, const RowMarks& marks);

}  // namespace beliefscope
