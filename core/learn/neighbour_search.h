#pragma once

#include <memory>
#include <tuple>

#include "core/base/matrix.h"

namespace beliefscope {

/// A known point, and its squared distance from a query.
struct Near {
    double square = 0;
    std::size_t index = 0;

    bool operator<(const Near& other) const { return std::tie(square, index) < std::tie(other.square, other.index); }
};

/// Finds the exact nearest neighbours by Euclidean distance. One matrix product in float rules out nearly all of the
/// known points, and the few that its rounding leaves in doubt are measured again in double.
class NeighbourSearch {
public:
    /// Each feature is multiplied by its scale, if there are any.
    explicit NeighbourSearch(Matrix<float> known, std::vector<double> scales = {});

    const Matrix<float>& known() const;
    /// Returns a row for each point, with its `count` nearest neighbours or all that there are. The nearest comes
    /// first, and of two that are equally near, the earlier. It runs on the calling thread, and many threads may call
    /// it.
    Matrix<Near> nearestTo(const Matrix<float>& points, std::size_t count) const;
    /// Returns roughly the multiplications for one point.
    double cost() const { return static_cast<double>(known().rows() * (known().columns() + 8)); }

private:
    class Index;
    std::shared_ptr<const Index> index_;
};

}  // namespace beliefscope
