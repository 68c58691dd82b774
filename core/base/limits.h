#pragma once

#include "core/base/paths.h"

namespace beliefscope {

inline constexpr std::size_t kMostClasses = 30'000;
inline constexpr std::size_t kMostSamples = 10'000'000;
/// The limit on samples × classes. Each score takes 12 bytes: a logit, a mass and a place in the ranking.
inline constexpr std::size_t kMostScores = 1'000'000'000;

/// Throws an InputError that names `file` if any of these limits is exceeded.
void requireWithinLimits(const fs::path& file, std::size_t samples, std::size_t classes);

}  // namespace beliefscope
