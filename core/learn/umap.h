#pragma once

#include "core/base/job.h"
#include "core/learn/neighbour_search.h"

namespace beliefscope {

/// Lays points out on a plane so that neighbours stay together, by UMAP (McInnes, Healy and Melville 2018). It joins
/// each point to its ten nearest by exact search. Joined points then attract and random pairs repel, under the kernel
/// 1/(1 + d²). Distances between clusters mean little.
class Umap {
public:
    /// `start` is an N×2 layout to begin from, such as the first principal components.
    Umap(Matrix<float> points, const Matrix<float>& start, std::uint64_t seed, const Job& job = {});

    const Matrix<float>& positions() const { return positions_; }
    /// Places other points among their nearest neighbours, on the calling thread. No position moves.
    Matrix<float> place(const Matrix<float>& others) const;

private:
    NeighbourSearch search_;
    Matrix<float> positions_;
};

}  // namespace beliefscope
