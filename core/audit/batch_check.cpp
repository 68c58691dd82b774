#include "core/audit/batch_check.h"

#include <cmath>

#include "core/analysis/reference_checks.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/learn/k_means.h"
#include "core/learn/kernel_ridge.h"
#include "core/methods/catalogue.h"
#include "core/methods/feature_space.h"
#include "core/methods/novelty_ranks.h"

namespace beliefscope {
namespace {

constexpr const char* kCheckingBatch = "Checking the batch";
constexpr std::size_t kMostInRegression = 10'000;
/// The weight of the neighbours' strangeness beside a sample's own novelty, which has deviation 1.
constexpr double kNeighbourWeight = 6;

/// Returns the run of the default method on the whole reference set.
std::shared_ptr<const MethodRun> defaultRun(const Analysis& analysis, const Job& job) {
    const Method& method = findMethod(Settings().method);
    const MethodRun& own = *analysis.run;
    if (own.method == &method && !own.parameters.contains("score") && own.plan.share == FitShare::Whole)
        return analysis.run;
    return std::make_shared<const MethodRun>(
        runMethod(*analysis.study, method, {}, job, {.repeats = own.plan.repeats}));
}

Matrix<float> pointsOf(const Study& study, const Rows& rows, const Job& job = {}) {
    return sketchOf(study.outputs().hasFeatures() ? study.outputs().features : study.outputs().logits, rows, job);
}

/// Returns the batch score of each pooled row, indexed by row. The regression learns where the pooled samples are
/// strange. The `anchors` are known to be ordinary, so a strange one counts against its neighbourhood: that is a rare
/// kind of ordinary sample, and not a new thing.
std::vector<double> batchScores(const Study& study, std::vector<double> novelty, Rows anchors, const Rows& pooled,
                                const Job& job) {
    const std::size_t fitted = std::min(pooled.size(), kMostInRegression);
    anchors.resize(std::min(anchors.size(), kMostInRegression));
    const double anchorWeight =
        -0.75 * std::min(10.0, static_cast<double>(fitted) / static_cast<double>(anchors.size()));
    std::ranges::sort(anchors);
    Rows rows = anchors;
    rows.insert(rows.end(), pooled.begin(), pooled.begin() + static_cast<std::ptrdiff_t>(fitted));
    rows = shuffled(std::move(rows), study.seed);
    const KernelRidge regression(
        pointsOf(study, rows, job),
        collect<double>(rows,
                        [&](std::size_t row) {
                            return (std::ranges::binary_search(anchors, row) ? anchorWeight : 1) *
                                   probabilityOf(3 * (novelty[row] - 2));
                        }),
        job);

    for (std::size_t i = 0; i < rows.size(); ++i) novelty[rows[i]] += kNeighbourWeight * regression.leftOut()[i];
    parallelFor(pooled.size() - fitted, 4096, job, kCheckingBatch, [&](std::size_t begin, std::size_t end) {
        const Rows some = select(pooled, rowRange(fitted + begin, fitted + end));
        const std::vector<double> strangeness = regression(pointsOf(study, some));
        for (std::size_t i = 0; i < some.size(); ++i) novelty[some[i]] += kNeighbourWeight * strangeness[i];
    });
    return novelty;
}

Count countUpTo(const std::vector<double>& pValues, double level) {
    Count count;
    for (const double p : pValues) count.add(p <= level);
    return count;
}

/// If a share θ is new and a share a of ordinary samples has a p-value up to some level, then at most θ + (1 − θ)·a of
/// the batch has. All the p-values share one calibration set, so a is uncertain too. The two margins are combined as in
/// Newcombe's interval for a difference of rates.
double leastNewShare(const std::vector<double>& pValues, std::size_t calibrating) {
    const std::size_t rank = std::max<std::size_t>(1, (calibrating + 1) / 20);
    const double level = static_cast<double>(rank) / static_cast<double>(calibrating + 1);
    const Count strange = countUpTo(pValues, level);
    const double margin = std::hypot(strange.share() - lowerBound(strange.events, strange.trials),
                                     upperBound(rank - 1, calibrating) - level);
    return std::max(0.0, (strange.share() - level - margin) / (1 - level));
}

/// Returns how many of these p-values, in rising order, Benjamini and Hochberg's procedure picks.
std::size_t discoveriesAmong(const std::vector<double>& pValues) {
    std::size_t count = pValues.size();
    while (count > 0 && pValues[count - 1] > kFalseDiscoveries * shareOf(count, pValues.size())) --count;
    return count;
}

/// Returns how much nearer the points are to their own centre than to the next, from 0 to 1.
double separationOf(const Matrix<double>& points, const Matrix<double>& centres) {
    Matrix<double> squares = squaredDistances(points, centres);
    double sum = 0;
    for (std::size_t i = 0; i < squares.rows(); ++i) {
        std::ranges::sort(squares.row(i));
        if (squares(i, 1) > 0) sum += 1 - std::sqrt(std::max(0.0, squares(i, 0)) / squares(i, 1));
    }
    return sum / static_cast<double>(squares.rows());
}

/// Groups by k-means, with the k that parts the samples best. If none parts them clearly, there is one group.
std::vector<Rows> groupedByLikeness(const Study& study, const Rows& rows, const Job& job) {
    constexpr std::size_t kMostGroups = 6;
    constexpr std::size_t kSamplesForEach = 5;
    if (rows.empty()) return {};
    const auto points = pointsOf(study, subsample(1000, rows)).as<double>();
    Matrix<double> best;
    double clearest = 0.25;
    for (std::size_t count = 2; count <= std::min(kMostGroups, rows.size() / kSamplesForEach); ++count) {
        Matrix<double> centres = kMeans(points, static_cast<int>(count), study.seed, 3, {job.stop}).centres;
        if (const double separation = separationOf(points, centres); separation > clearest) {
            clearest = separation;
            best = std::move(centres);
        }
    }
    if (best.empty()) return {rows};
    std::vector<Rows> groups(best.rows());
    const std::vector<int> nearest = nearestCentres(pointsOf(study, rows).as<double>(), best);
    for (std::size_t i = 0; i < rows.size(); ++i) groups[nearest[i]].push_back(rows[i]);
    std::erase(groups, Rows());
    std::ranges::stable_sort(groups, std::greater(), &Rows::size);
    return groups;
}

void findWhatIsNew(BatchCheck& check, const Study& study, const MethodRun& run, const Job& job) {
    const Rows reference = shuffled(run.fitted->calibrationRows, study.seed + 2);
    if (reference.size() < 2) return;
    const auto middle = reference.begin() + std::ssize(reference) / 2;
    const Rows calibration(middle, reference.end());
    Rows pooled = calibration;
    pooled.insert(pooled.end(), check.rows.begin(), check.rows.end());
    const std::vector<double>& novelty = run.assessment.novelty;
    const std::vector<double> scores =
        batchScores(study, novelty, {reference.begin(), middle}, shuffled(std::move(pooled), study.seed + 3), job);
    check.scores = select(scores, check.rows);
    check.referenceScores = select(scores, calibration);
    const NoveltyRanks ranks(check.referenceScores);
    check.pValues = collect<double>(check.scores, [&](double score) { return ranks.pValue(score); });

    Rows places = rowRange(0, check.rows.size());
    std::ranges::stable_sort(places, std::greater(), [&](std::size_t place) { return check.scores[place]; });
    check.strangestFirst = select(check.rows, places);
    places.resize(discoveriesAmong(select(check.pValues, places)));
    check.newGroups = groupedByLikeness(study, select(check.rows, places), job);

    // The share is at least that of the samples that stand out, less those of them that may be ordinary.
    constexpr double kLevel = 0.2;
    const double share =
        check.newShare.emplace(std::max((1 - kFalseDiscoveries) * shareOf(places.size(), check.rows.size()),
                                        (countUpTo(check.pValues, kLevel).share() - kLevel) / (1 - kLevel)));
    check.newShareAtLeast = std::min(share, leastNewShare(check.pValues, ranks.size()));
    check.noveltyP = std::min(1.0, 2 * std::min(pOfHeavierTail(check.referenceScores, check.scores),
                                                rankTest(select(novelty, reference), select(novelty, check.rows)).p));
}

}  // namespace

bool BatchCheck::isStranger() const {
    return mean(scores) > mean(referenceScores);
}

Rows BatchCheck::newRows() const {
    Rows all;
    for (const Rows& group : newGroups) all.insert(all.end(), group.begin(), group.end());
    return all;
}

std::optional<std::size_t> BatchCheck::placeOf(std::size_t row) const {
    const auto found = std::ranges::lower_bound(rows, row);
    return found != rows.end() && *found == row ? std::optional<std::size_t>(found - rows.begin()) : std::nullopt;
}

std::optional<BatchCheck> checkBatch(const Analysis& analysis, const Job& job) {
    const Study& study = *analysis.study;
    BatchCheck check{study.untrained(study.data().rows())};
    if (study.reference() == nullptr || study.isReferenceDrawn() || check.rows.empty() || !study.hasLogits())
        return std::nullopt;
    job.report({kCheckingBatch});
    const auto run = defaultRun(analysis, job);
    findWhatIsNew(check, study, *run, job);

    const Rows reference = run->plan.repeatsIn(study, job).oneOfEach(study.referenceRows());
    const auto topClassesOf = [&](const Rows& rows) {
        return collect<int>(rows, [&](std::size_t row) { return study.topClass(row); });
    };
    check.mix = mixTest(topClassesOf(reference), topClassesOf(check.rows), study.classCount());
    check.confidence = rankTest(marginsOf(study, reference), marginsOf(study, check.rows));
    check.driftP = std::min(1.0, 3 * std::min({check.mix.p, check.confidence.p, check.noveltyP}));
    return check;
}

}  // namespace beliefscope
