#pragma once

#include <filesystem>

namespace beliefscope {

inline constexpr std::size_t kMostClasses = 30'000;
inline constexpr std::size_t kMostSamples = 10'000'000;
/// Samples × classes. Each takes 12 bytes: a logit, a mass and a place in the ranking.
inline constexpr std::size_t kMostScores = 1'000'000'000;

/// Throws InputError, in the name of `file`, past any of them.
void requireWithinLimits(const std::filesystem::path& file, std::size_t samples, std::size_t classes);

}  // namespace beliefscope
