#include "core/analysis/likeness_order.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/learn/neighbour_search.h"
#include "core/map/plane.h"
#include "core/methods/feature_space.h"

namespace beliefscope {

Rows mostAlikeFirst(const Study& study, Rows rows, const Rows& examples) {
    const auto pointsOf = [&](std::span<const std::size_t> some) {
        return normalisedIfWide(mappedValues(study.outputs()).select(some));
    };
    const NeighbourSearch search(pointsOf(subsample(64, examples)));
    std::vector<double> distances(study.size());
    parallelFor(rows.size(), 480, {}, [&](std::size_t begin, std::size_t end) {
        const Matrix<Near> nearest = search.nearestTo(pointsOf(std::span(rows).subspan(begin, end - begin)), 3);
        for (std::size_t i = 0; i < nearest.rows(); ++i) {
            for (const Near& example : nearest.row(i)) distances[rows[begin + i]] += std::sqrt(example.square);
        }
    });
    for (const std::size_t row : examples) distances[row] = -1;
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return distances[row]; });
    return rows;
}

}  // namespace beliefscope
