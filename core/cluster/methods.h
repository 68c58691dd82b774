#pragma once

// Private to the layer: the entries of its catalogue, and what they share.
#include "core/cluster/clustering.h"

namespace beliefscope {

ClusterMethod ecmMethod();
ClusterMethod evclusMethod();
ClusterMethod nnEvclusMethod();
ClusterMethod bootstrapMethod();

/// The k-means centres that every method starts from. They are sorted, so that cluster 1 is the leftmost whatever
/// the seed.
Matrix<double> startingCentres(const ClusterTask& task);
Matrix<double> sortedRows(const Matrix<double>& centres);

/// Most of each object's mass on its cluster, and the rest spread evenly over `sets`.
Matrix<double> leaningTo(const std::vector<int>& clusters, const std::vector<ClassSet>& sets);

}  // namespace beliefscope
