#pragma once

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

/// Decides the role of each column. Throws InputError if `classColumn` names no column of the table.
TableLayout layOut(const TextTable& table, const std::string& classColumn, TablePurpose purpose);

/// Returns a warning if the class column was guessed and another column could be the class too.
std::optional<std::string> classColumnWarning(const TextTable& table, const TableLayout& layout);

}  // namespace beliefscope
