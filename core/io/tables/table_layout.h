#pragma once

#include "core/io/models/class_names.h"
#include "core/io/tables/table_options.h"
#include "core/io/tables/text_table.h"

namespace beliefscope {

/// What each column of a table is for.
struct TableLayout {
    std::optional<std::size_t> idColumn;
    std::optional<std::size_t> pathColumn;
    std::optional<std::size_t> classColumn;
    /// Whether the class column was guessed, because neither the user nor a header named it.
    bool isClassGuessed = false;
    /// Another column that could equally well be the class.
    std::optional<std::size_t> rivalColumn;
    /// All the other columns.
    std::vector<std::size_t> rest;
};

enum class TablePurpose { Samples, Labels };

/// Decides the role of each column. Throws InputError if `classColumn` names no column of the table. The
/// model's `classes`, if they are known, show which column is the class.
TableLayout layOut(const TextTable& table, const std::string& classColumn, TablePurpose purpose,
                   const ClassNames& classes = {});

/// Returns each row's label, if the table has a column of 0 and 1 for each class, and otherwise nothing. A row with no
/// 1, or with several, gets no label, and those with several are named in a warning.
std::vector<std::string> oneHotLabels(const TextTable& table, const TableLayout& layout, const ClassNames& classes,
                                      std::vector<std::string>& warnings);

/// Returns a warning if the class column was guessed and another column could be the class too.
std::optional<std::string> classColumnWarning(const TextTable& table, const TableLayout& layout);

}  // namespace beliefscope
