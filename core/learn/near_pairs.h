#pragma once

#include <cstdint>

#include "core/base/job.h"
#include "core/base/matrix.h"

namespace beliefscope {

struct NearPair {
    float distance = 0;
    std::uint32_t point = 0;
    std::uint32_t neighbour = 0;
};

/// Pairs each point that has another within `radius` with its `count` nearest, however far those are. The pairs are
/// sorted, the closest first.
///
/// Up to 8,192 points, the search is exact. More points are cut at random into cells, several times over, and each cell
/// is searched alone. Time and memory then grow in proportion to the points, and a close pair is rarely missed.
std::vector<NearPair> nearPairs(const Matrix<float>& points, double radius, std::size_t count, const Job& job = {});

}  // namespace beliefscope
