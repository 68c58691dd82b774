#include <cmath>

#include "core/base/rows.h"
#include "core/cluster/ecm.h"
#include "core/cluster/methods.h"
#include "core/learn/k_means.h"

namespace beliefscope {
namespace {

/// The trial runs that choose the best start use at most this many points.
constexpr std::size_t kTrialPoints = 2000;
constexpr int kRandomStarts = 4;

const Parameter kDelta{.name = "delta",
                       .title = "Outlier distance δ",
                       .help =
                           "A point further than this from every cluster is an outlier. In the data's units. At 0 it "
                           "is 2.5 times the typical distance to the nearest k-means centre.",
                       .maximum = 1e12,
                       .step = 0.5,
                       .minimumLabel = "automatic"};
const Parameter kAlpha{.name = "alpha",
                       .title = "Cost of uncertainty α",
                       .help = "The larger it is, the less mass goes to sets of several clusters.",
                       .initial = 1,
                       .maximum = 10,
                       .step = 0.25,
                       .decimals = 2};
const Parameter kBeta{.name = "beta",
                      .title = "Softness β",
                      .help = "The larger it is, the more the mass is spread.",
                      .initial = 2,
                      .minimum = 1.05,
                      .maximum = 5,
                      .step = 0.1,
                      .decimals = 2};
const Parameter kEpsilon{
    .name = "epsilon",
    .title = "Tolerance",
    .help = "It stops when the objective changes by no more than this. At 0, by a billionth of itself.",
    .maximum = 1000,
    .step = 0.001,
    .decimals = 10,
    .minimumLabel = "automatic"};
const Parameter kIterations{.name = "iterations",
                            .title = "Most iterations",
                            .help = "It stops here even if it has not settled.",
                            .initial = 1000,
                            .minimum = 1,
                            .maximum = 100'000,
                            .step = 100,
                            .decimals = 0};

struct Run {
    Ecm model;
    double objective = INFINITY;
    int iterations = 0;
    bool hasSettled = false;
};

Run settle(Ecm start, const Matrix<double>& points, const ClusterTask& task) {
    Run run{std::move(start)};
    const double epsilon = task.value(kEpsilon);
    while (!run.hasSettled && run.iterations < task.whole(kIterations)) {
        const Progress progress{"Moving the prototypes", static_cast<std::size_t>(run.iterations),
                                static_cast<std::size_t>(task.whole(kIterations))};
        if (run.iterations++ % 16 == 0) task.job.report(progress);
        const double objective = run.model.step(points, task.job);
        run.hasSettled = std::abs(run.objective - objective) <= (epsilon > 0 ? epsilon : 1e-9 * objective);
        run.objective = objective;
    }
    return run;
}

double typicalDistance(const Matrix<double>& points, const Matrix<double>& centres) {
    const Matrix<double> squares = squaredDistances(points, centres);
    double sum = 0;
    for (std::size_t i = 0; i < points.rows(); ++i) sum += std::ranges::min(squares.row(i));
    return sum > 0 ? std::sqrt(sum / static_cast<double>(points.rows())) : 1;
}

bool haveMerged(const Matrix<double>& prototypes, double typical) {
    const Matrix<double> squares = squaredDistances(prototypes, prototypes);
    const auto isClose = [&](double square) { return std::sqrt(square) < 0.05 * typical; };
    return std::ranges::count_if(squares.values(), isClose) > static_cast<std::ptrdiff_t>(prototypes.rows());
}

Clustering runEcm(const ClusterTask& task) {
    const Matrix<double>& points = task.objects.points;
    const Matrix<double> some = points.select(subsample(kTrialPoints, rowRange(0, points.rows())));
    Ecm model{task.sets, startingCentres(task), task.value(kAlpha), task.value(kBeta), task.value(kDelta)};
    const double typical = typicalDistance(some, model.prototypes);
    if (model.delta == 0) model.delta = 2.5 * typical;

    // Random starts are tried too, because k-means gives a far outlier its own centre, and ECM would not move it away.
    Run best = settle(model, some, task);
    for (int start = 1; start <= kRandomStarts; ++start) {
        Rows rows = shuffled(rowRange(0, some.rows()), task.settings.seed + start);
        rows.resize(task.settings.clusters);
        model.prototypes = some.select(rows);
        Run run = settle(model, some, task);
        if (run.objective < best.objective * (1 - 1e-4)) best = std::move(run);
    }
    if (some.rows() < points.rows()) best = settle(best.model, points, task);
    best.model.prototypes = sortedRows(best.model.prototypes);

    Clustering result{.partition = {task.settings.clusters, task.sets, best.model.massesAt(points)},
                      .objective = best.objective,
                      .iterations = best.iterations,
                      .prototypes = best.model.prototypes,
                      .place = [model = best.model](const Matrix<double>& others) { return model.massesAt(others); },
                      .fitted = {{"delta", model.delta}}};
    if (!best.hasSettled) result.warnings.emplace_back("ECM had not settled when it reached its most iterations.");
    if (haveMerged(result.prototypes, typical))
        result.warnings.emplace_back(
            "Two prototypes have come together. Ask for fewer clusters, or a softness β nearer 1.");
    return result;
}

}  // namespace

ClusterMethod ecmMethod() {
    return {.name = "ecm",
            .title = "ECM",
            .description =
                "Evidential c-means. Each cluster is a prototype. A point between two prototypes gives its mass to the "
                "pair, and a point far from all of them to none.",
            .objective = "objective J",
            .parameters = {kDelta, kAlpha, kBeta, kEpsilon, kIterations},
            .allSetsUpTo = 4,
            .pairsUpTo = 9,
            .run = runEcm};
}

}  // namespace beliefscope
