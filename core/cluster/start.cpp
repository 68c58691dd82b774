#include "core/base/rows.h"
#include "core/cluster/methods.h"
#include "core/learn/k_means.h"

namespace beliefscope {

Matrix<double> sortedRows(const Matrix<double>& centres) {
    Rows order = rowRange(0, centres.rows());
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::ranges::lexicographical_compare(centres.row(a), centres.row(b));
    });
    return centres.select(order);
}

Matrix<double> startingCentres(const ClusterTask& task) {
    constexpr int kTrials = 5;
    return sortedRows(
        kMeans(task.objects.points, task.settings.clusters, task.settings.seed, kTrials, task.job).centres);
}

Matrix<double> initialMasses(const std::vector<int>& clusters, const std::vector<ClassSet>& sets) {
    constexpr double kSpread = 0.3;
    Matrix<double> masses(clusters.size(), sets.size());
    const int firstSingle = sets.front().empty() ? 1 : 0;
    for (std::size_t i = 0; i < clusters.size(); ++i) {
        std::ranges::fill(masses.row(i), kSpread / static_cast<double>(sets.size()));
        masses(i, firstSingle + clusters[i]) += 1 - kSpread;
    }
    return masses;
}

}  // namespace beliefscope
