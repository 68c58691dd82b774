#pragma once

#include "core/io/tables/table_scores.h"
#include "core/open/label_file.h"

namespace beliefscope {

/// What the other files and options say about a set.
struct SetContext {
    Role role = Role::Data;
    TableOptions table;
    KindHints hints;
    /// The kind to assume if a table's own content does not decide it.
    std::optional<TableKind> likelyKind;
    /// The model's classes, if they are known by now.
    ClassNames classes;
};

/// The folders of a data set's splits that suit a study. The training split suits neither role.
struct SplitSets {
    fs::path data;
    /// It is empty unless there is a validation split besides the data.
    fs::path reference;
};

// These two return nothing unless the set is the root of a data set with splits.
std::optional<std::string> warningAboutSplits(const SetSource& set, bool trainsHead);
std::optional<SplitSets> splitSetsOf(const SetSource& root);

/// Reads a folder of images, one image, saved outputs, an .npy array, a table or an IDX file. Throws a Question for a
/// table that could be either logits or attributes.
SetSource readSet(const fs::path& path, const SetContext& context, std::vector<std::string>& warnings, const Job& job);

}  // namespace beliefscope
