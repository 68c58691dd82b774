#pragma once

// The entries of the clustering catalogue and the helpers that they share. This header is private to core/cluster.
#include "core/cluster/clustering.h"

namespace beliefscope {

ClusterMethod ecmMethod();
ClusterMethod evclusMethod();
ClusterMethod nnEvclusMethod();
ClusterMethod bootstrapMethod();

/// Returns the k-means centres that every method starts from. They are sorted, so that cluster 1 is the leftmost
/// whatever the seed.
Matrix<double> startingCentres(const ClusterTask& task);
Matrix<double> sortedRows(const Matrix<double>& centres);

/// Returns starting masses. Each object has most of its mass on its own cluster, and the rest spread evenly over
/// `sets`.
Matrix<double> initialMasses(const std::vector<int>& clusters, const std::vector<ClassSet>& sets);

}  // namespace beliefscope
