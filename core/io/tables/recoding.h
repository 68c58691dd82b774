#pragma once

#include <filesystem>

#include "core/io/tables/table_content.h"

namespace beliefscope {

bool isInAnotherOrder(const std::vector<Attributes::Column>& some, const std::vector<Attributes::Column>& others);

/// A table as a model that was trained on `columns` takes it: columns of the same names in that order, and words
/// numbered as they were there. A word that is new counts as missing. Throws InputError in the name of `file`.
Attributes recoded(const Attributes& table, const std::vector<Attributes::Column>& columns,
                   const std::filesystem::path& file, std::vector<std::string>& warnings);

}  // namespace beliefscope
