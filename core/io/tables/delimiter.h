#pragma once

#include "core/io/tables/records.h"

namespace beliefscope {

/// Splits the text into records. The delimiter is whichever of tab, semicolon, comma, bar and space gives the most
/// regular records.
Records splitIntoRecords(const std::string& text);

/// Returns the most common number of cells in a record. On a tie the later records win, since titles come first.
std::size_t commonestLength(const std::vector<Records::Record>& records);

}  // namespace beliefscope
