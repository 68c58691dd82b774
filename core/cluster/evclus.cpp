// EVCLUS (Denœux and Masson 2004): the conflict between two objects' masses should match their dissimilarity.
#include "core/cluster/dissimilarity.h"
#include "core/cluster/focal_sets.h"
#include "core/cluster/methods.h"
#include "core/cluster/pair_fit.h"
#include "core/learn/k_means.h"

namespace beliefscope {
namespace {

const Parameter kPasses{.name = "iterations",
                        .title = "Most passes",
                        .help = "Over all objects. It stops sooner once the stress has settled.",
                        .initial = 300,
                        .minimum = 1,
                        .maximum = 10'000,
                        .step = 50,
                        .decimals = 0};

Clustering runEvclus(const ClusterTask& task) {
    const Objects& objects = task.objects;
    const DissimilarityTransform unlikeness(objects, task.value(quantileParameter()));
    const Matrix<std::uint32_t> partners = partnersFor(task);
    std::vector<PairTarget> targets;
    targets.push_back({disjointness(task.sets), Matrix<float>(partners.rows(), partners.columns())});
    double total = 0;
    for (std::size_t i = 0; i < objects.size(); ++i) {
        for (std::size_t slot = 0; slot < partners.columns(); ++slot) {
            const double phi = unlikeness.ofSquare(objects.squaredDistance(i, partners(i, slot)));
            targets[0].values(i, slot) = static_cast<float>(phi);
            total += phi * phi;
        }
    }
    Matrix<double> masses = initialMasses(nearestCentres(objects.points, startingCentres(task)), task.sets);
    const PairFit fit = fitPairs(masses, partners, targets, task.whole(kPasses), 1e-5, task.job);
    return {.partition = {task.settings.clusters, task.sets, std::move(masses)},
            .objective = total > 0 ? fit.error / total : 0,
            .iterations = fit.passes,
            .fitted = {{"d0", unlikeness.scale()}, {"partners", static_cast<double>(partners.columns())}}};
}

}  // namespace

ClusterMethod evclusMethod() {
    return {.name = "evclus",
            .title = "EVCLUS",
            .description =
                "The more two objects differ, the more their masses should conflict. It needs no prototypes, so a "
                "matrix of dissimilarities will do. It cannot place new points.",
            .objective = "stress",
            .parameters = {quantileParameter(), partnersParameter(), kPasses},
            .takesMatrix = true,
            .run = runEvclus};
}

}  // namespace beliefscope
