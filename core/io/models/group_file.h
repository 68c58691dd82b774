#pragma once

#include "core/base/text.h"
#include "core/io/tables/text_table.h"

namespace beliefscope {

/// A table with a column of classes and one or more columns of their groups. A group may be a path, such as
/// "animal/dog". The columns may come in any order.
class GroupFile {
public:
    /// Throws InputError if it is no table of two columns or more.
    explicit GroupFile(const fs::path& file);

    /// Returns each class's groups, the widest first. It adds a warning if some classes are missing. Throws InputError
    /// if the table names no class, or puts one in two groups.
    std::vector<Words> pathsOf(const Words& classes, Words& warnings) const;

private:
    fs::path file_;
    std::vector<Words> columns_;
};

/// Returns WordNet's groups for each class, the widest first. It returns nothing unless nine in ten of the classes are
/// ImageNet's.
std::optional<std::vector<Words>> wordNetPathsOf(const Words& classes);

}  // namespace beliefscope
