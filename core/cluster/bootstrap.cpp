// bootclus (Denœux 2020): masses whose belief and plausibility of "same cluster" match a bootstrap confidence interval.
#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/cluster/focal_sets.h"
#include "core/cluster/methods.h"
#include "core/cluster/mixture.h"
#include "core/cluster/pair_fit.h"
#include "core/learn/k_means.h"
#include "core/map/pca.h"

namespace beliefscope {
namespace {

constexpr int kMostDimensions = 10;
constexpr std::size_t kMostPoints = 20'000;
constexpr std::size_t kMostPosteriors = 250'000'000;

const Parameter kResamples{.name = "resamples",
                           .title = "Resamples",
                           .help = "How often the mixture is fitted again, each time to another draw from the data.",
                           .initial = 200,
                           .minimum = 20,
                           .maximum = 2000,
                           .step = 50,
                           .decimals = 0};
const Parameter kLevel{
    .name = "level",
    .title = "Confidence",
    .help = "The level of the intervals. The higher it is, the more points are left between clusters.",
    .initial = 0.9,
    .minimum = 0.5,
    .maximum = 0.99,
    .step = 0.05,
    .decimals = 2};

Mixture bestMixture(const Matrix<double>& points, const ClusterTask& task) {
    const std::vector<int> nearest = nearestCentres(task.objects.points, startingCentres(task));
    const Matrix<double> start = partitionOfLabels(nearest, task.settings.clusters).masses;
    std::optional<Mixture> best;
    std::size_t tried = 0;
    for (const std::string& model : covarianceModels()) {
        task.job.report({"Choosing the mixture", tried++, covarianceModels().size()});
        auto mixture = fitMixture(points, std::vector<double>(points.rows(), 1), model, start);
        if (mixture && (!best || mixture->bic > best->bic)) best = std::move(mixture);
    }
    if (!best) throw InputError("no Gaussian mixture of so many components fits these points; ask for fewer clusters");
    return *best;
}

/// Returns the posteriors under every refit, one row per point. The columns are grouped by cluster, and then by refit.
Matrix<float> refitPosteriors(const Matrix<double>& points, const Mixture& mixture, const ClusterTask& task) {
    const std::size_t resamples = task.whole(kResamples);
    Matrix<float> all(points.rows(), mixture.posteriors.columns() * resamples);
    parallelFor(resamples, 1, task.job, "Fitting the mixture to each resample",
                [&](std::size_t resample, std::size_t /*end*/) {
                    std::mt19937_64 random(task.settings.seed * resamples + resample);
                    std::optional<Mixture> refit;
                    for (int draw = 0; draw < 50 && !refit; ++draw) {
                        std::vector<double> counts(points.rows());
                        for (std::size_t i = 0; i < points.rows(); ++i) ++counts[random() % points.rows()];
                        refit = fitMixture(points, counts, mixture.model, mixture.posteriors);
                    }
                    if (!refit)
                        throw InputError("a cluster has too few points to be resampled; ask for fewer clusters");
                    for (std::size_t i = 0; i < points.rows(); ++i) {
                        for (std::size_t k = 0; k < refit->posteriors.columns(); ++k) {
                            // Tiny posteriors become 0, because their products would be denormal numbers, which are
                            // slow.
                            const double posterior = refit->posteriors(i, k);
                            all(i, k * resamples + resample) = posterior < 1e-9 ? 0 : static_cast<float>(posterior);
                        }
                    }
                });
    return all;
}

/// Returns the targets for each pair: m(same) is the interval's lower end, and m(different) is 1 minus its upper end.
std::vector<PairTarget> intervalTargets(const Matrix<float>& posteriors, const Matrix<std::uint32_t>& partners,
                                        const ClusterTask& task) {
    const Matrix<float> blank(partners.rows(), partners.columns());
    std::vector<PairTarget> targets{{sameness(task.sets), blank}, {disjointness(task.sets), blank}};
    const int resamples = task.whole(kResamples);
    const auto tail = std::lround((1 - task.value(kLevel)) / 2 * (resamples - 1));
    parallelFor(partners.rows(), 16, task.job, "Finding the intervals", [&](std::size_t begin, std::size_t end) {
        std::vector<float> together(resamples);
        for (std::size_t i = begin; i < end; ++i) {
            for (std::size_t slot = 0; slot < partners.columns(); ++slot) {
                std::ranges::fill(together, 0);
                for (std::size_t first = 0; first < posteriors.columns(); first += resamples) {
                    for (int b = 0; b < resamples; ++b)
                        together[b] += posteriors(i, first + b) * posteriors(partners(i, slot), first + b);
                }
                std::ranges::nth_element(together, together.begin() + tail);
                targets[0].values(i, slot) = together[tail];
                std::ranges::nth_element(together, together.begin() + tail, std::greater());
                targets[1].values(i, slot) = 1 - together[tail];
            }
        }
    });
    return targets;
}

Clustering runBootstrap(const ClusterTask& task) {
    Matrix<double> points = task.objects.points;
    const std::size_t most = std::min(kMostPoints, kMostPosteriors / task.whole(kResamples) / task.settings.clusters);
    if (points.rows() > most)
        throw InputError(fmt::format("the bootstrap takes up to {} points, and there are {}", most, points.rows()));
    std::vector<std::string> warnings;
    if (points.columns() > kMostDimensions) {
        const Matrix<float> wide = points.as<float>();
        const Subspace subspace =
            principalComponents(wide, rowRange(0, wide.rows()), kMostDimensions, task.job).subspace;
        points = subspace.projection().map(wide).as<double>();
        warnings.push_back(fmt::format("The mixture is fitted to the first {} principal components.", kMostDimensions));
    }
    const Mixture mixture = bestMixture(points, task);
    const Matrix<std::uint32_t> partners = partnersFor(task);
    const std::vector<PairTarget> targets = intervalTargets(refitPosteriors(points, mixture, task), partners, task);

    const CredalPartition plain{task.settings.clusters, setsOfSize(task.settings.clusters, 1), mixture.posteriors};
    std::vector<int> likeliest(plain.size());
    for (std::size_t i = 0; i < plain.size(); ++i) likeliest[i] = plain.hard(i);
    Matrix<double> masses = initialMasses(likeliest, task.sets);
    const PairFit fit = fitPairs(masses, partners, targets, 100, 1e-4, task.job);
    return {.partition = {task.settings.clusters, task.sets, std::move(masses)},
            .objective = fit.error / static_cast<double>(partners.values().size()),
            .iterations = fit.passes,
            .fitted = {{"bic", mixture.bic}, {"partners", static_cast<double>(partners.columns())}},
            .covarianceModel = mixture.model,
            .warnings = warnings};
}

}  // namespace

ClusterMethod bootstrapMethod() {
    return {.name = "bootstrap",
            .title = "Mixture bootstrap",
            .description =
                "Fits a Gaussian mixture again and again to resampled data. A point that changes sides between the "
                "fits gives its mass to both clusters.",
            .objective = "error",
            .parameters = {kResamples, kLevel, partnersParameter()},
            .pairsUpTo = 9,
            .hasOutliers = false,
            .run = runBootstrap};
}

}  // namespace beliefscope
