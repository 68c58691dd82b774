#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// A file of labels, with any further columns that it has.
struct LabelFile {
    fs::path file;
    std::size_t rows = 0;
    /// The samples' paths or ids. It is empty if the rows just follow the samples' order.
    std::vector<std::string> ids;
    bool areIdsRowNumbers = false;
    std::vector<std::string> labels;
    std::vector<Category> categories;
    /// The labels' column as a category. It is set if only its position suggests that it holds classes.
    std::optional<Category> guessedColumn;
    /// They apply only if the labels are used.
    std::vector<std::string> warnings;
    /// True if the file has no known header and its first line is a word that no other line has.
    bool mayStartWithHeader = false;
};

/// Reads an .npy, an IDX file, a list with one label a line, or a table with a class column or one-hot rows.
LabelFile readLabelFile(const fs::path& file, const std::string& classColumn, const ClassNames& classes = {});

/// Replaces the set's labels with the file's. Rows are matched by path, or else by file name, or else by the name
/// without its ending or an upload tool's prefix. A file that names no samples must have one row for each.
void applyLabelFile(SetSource& set, LabelFile labels, std::vector<std::string>& warnings);

/// Returns a column's paths with forward slashes and no leading "./".
std::vector<std::string> pathsIn(const TextTable& table, std::size_t column);

}  // namespace beliefscope
