#pragma once

#include "core/io/tables/table_scores.h"

namespace beliefscope {

// A top-k table, as timm writes one, has the largest probability in "prob_0" and its class in "index_0", and so on.

bool hasTopScores(const TextTable& table);

/// Returns each class's probability, or nothing for any other table. The classes that a row leaves out share what is
/// left. `classCount` is 0 if it is not known.
std::optional<TableScores> readTopScores(const TextTable& table, std::size_t classCount,
                                         std::vector<std::string>& warnings);

}  // namespace beliefscope
