#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// Labels that are kept apart from their samples, with whatever else the file says of them.
struct LabelFile {
    std::filesystem::path file;
    std::size_t rows = 0;
    /// Paths or ids; empty where the rows only follow the samples' order.
    std::vector<std::string> ids;
    bool areIdsRowNumbers = false;
    std::vector<std::string> labels;
    std::vector<Category> categories;
    /// The labels' column, where only its place suggests that it holds classes.
    std::optional<Category> guessedColumn;
    std::optional<std::string> warning;
    /// It has no header, and its first line is a word that no other has.
    bool mayStartWithHeader = false;
};

/// An .npy, an IDX file, one label a line, or a table with a class column or one-hot rows.
LabelFile readLabelFile(const std::filesystem::path& file, const std::string& classColumn);

/// Matches rows to samples by path, else by file name, else by name without its ending; a file that names none must
/// have a row for each sample. Its labels replace the set's own.
void applyLabelFile(SetSource& set, LabelFile labels, std::vector<std::string>& warnings);

/// With forward slashes, and no leading "./".
std::vector<std::string> pathsIn(const TextTable& table, std::size_t column);

}  // namespace beliefscope
