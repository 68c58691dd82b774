#pragma once

#include "core/fuse/strategies.h"

namespace beliefscope {

/// `scores` may be empty. With a `sample`, its masses and pignistic probabilities are given too.
std::string fusionSummaryJson(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                              std::optional<std::size_t> sample = {});
/// For a terminal.
std::string fusionSummaryTable(const Fusion& fusion, const std::vector<StrategyScore>& scores,
                               std::optional<std::size_t> sample = {});

/// A row for each sample, the most contested first.
std::string fusionCsv(const Fusion& fusion);

}  // namespace beliefscope
