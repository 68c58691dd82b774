#pragma once

#include "core/io/tables/table_content.h"

namespace beliefscope {

bool isInAnotherOrder(const std::vector<Attributes::Column>& some, const std::vector<Attributes::Column>& others);

/// Converts a table to the form that a model trained on `columns` expects. Columns with the same names are put in that
/// order, and categorical levels are numbered as in training. A new level counts as missing. Throws an InputError that
/// names `file`.
Attributes recoded(const Attributes& table, const std::vector<Attributes::Column>& columns, const fs::path& file,
                   std::vector<std::string>& warnings);

}  // namespace beliefscope
