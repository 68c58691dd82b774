#pragma once

#include "core/fuse/strategies.h"

namespace beliefscope {

/// Returns the summary as JSON. `scores` may be empty. With a `sample`, its masses and BetP are added.
std::string fusionSummaryJson(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                              std::optional<std::size_t> sample = {});
/// Returns the same as text for a terminal.
std::string fusionSummaryTable(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                               std::optional<std::size_t> sample = {});

/// Returns a table with a row for each sample, with the highest conflict first.
std::string fusionCsv(const Fusion& fusion);

}  // namespace beliefscope
