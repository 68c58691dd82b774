#include "core/audit/audit.h"
#include "core/audit/spot_check.h"
#include "core/base/statistics.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// The features have a mean of 3, since those of a network are seldom centred.
SavedOutputs randomClouds(std::size_t samples, std::uint64_t seed, std::vector<double> shares = {1, 1, 1, 1}) {
    SavedOutputs saved = drawClouds({.samples = samples, .features = 24, .seed = seed, .shares = std::move(shares)});
    for (float& value : std::span(saved.outputs.features.data(), 24 * samples)) value += 3;
    return saved;
}

/// Turns these rows into a new kind of sample, which has a feature that no class has.
SavedOutputs withNewKind(SavedOutputs batch, const Rows& rows, std::size_t feature, float strength) {
    for (const std::size_t row : rows) batch.outputs.features(row, feature) += strength;
    return {batch.outputs};
}

/// Returns the AUROC for finding the first `count` of the scores.
double aurocOfFirst(const std::vector<double>& scores, std::ptrdiff_t count) {
    double wins = 0;
    for (const double novel : std::span(scores).first(count))
        wins += static_cast<double>(
            std::count_if(scores.begin() + count, scores.end(), [&](double s) { return s < novel; }));
    return wins / static_cast<double>(count * (std::ssize(scores) - count));
}

}  // namespace

TEST_CASE("an ordinary batch is said to have drifted, or to hold something new, in at most 5% of draws") {
    int drifts = 0;
    int claims = 0;
    std::vector<double> alarms;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        const BatchCheck check =
            checkBatch(analyseSets(randomClouds(200, draw), randomClouds(200, kDraws + draw), {}, draw)).value();
        drifts += check.driftP <= .05 ? 1 : 0;
        claims += check.newShareAtLeast.value() > 0 ? 1 : 0;
        alarms.push_back(static_cast<double>(std::ranges::count_if(check.pValues, [](double p) { return p <= .05; })) /
                         200);
    }
    CHECK(drifts <= kMostFailures);
    CHECK(claims <= kMostFailures);
    CHECK(mean(alarms) == near(5. / 101, noiseOf(alarms)));
}

TEST_CASE("with a tenth of a batch new, the lower bound and the false discoveries keep their promises") {
    int overstated = 0;
    std::vector<double> estimates;
    std::vector<double> falseShares;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        const SavedOutputs batch = withNewKind(randomClouds(200, kDraws + draw), rowRange(0, 20), 20, 15);
        const BatchCheck check = checkBatch(analyseSets(randomClouds(300, draw), batch, {}, draw)).value();
        overstated += check.newShareAtLeast.value() > .1 ? 1 : 0;
        estimates.push_back(check.newShare.value());
        Count ordinary;
        for (const std::size_t row : check.newRows()) ordinary.add(row >= 300 + 20);
        falseShares.push_back(ordinary.share());
    }
    CHECK(overstated <= kMostFailures);
    CHECK(mean(estimates) == near(.1, .02));
    CHECK(mean(falseShares) < kFalseDiscoveries + noiseOf(falseShares));
}

TEST_CASE("new samples that resemble each other are found better as a batch") {
    std::vector<double> gains;
    for (std::uint64_t draw = 0; draw < 20; ++draw) {
        const Analysis analysis =
            analyseSets(randomClouds(400, draw), withNewKind(randomClouds(400, 20 + draw), rowRange(0, 40), 20, 5));
        const BatchCheck check = checkBatch(analysis).value();
        gains.push_back(aurocOfFirst(check.scores, 40) -
                        aurocOfFirst(select(analysis.run->assessment.novelty, check.rows), 40));
    }
    CHECK(mean(gains) > noiseOf(gains));
}

TEST_CASE("two new kinds of sample come in two groups, under every method") {
    const SavedOutputs batch =
        withNewKind(withNewKind(randomClouds(300, 1), rowRange(0, 40), 20, 20), rowRange(40, 65), 21, 20);
    const Analysis analysis = analyseSets(randomClouds(600, 0), batch);
    const Audit audit = auditOf(analysis);
    const auto& groups = audit.batch.value().newGroups;
    REQUIRE(groups.size() >= 2);
    const auto countIn = [](const Rows& rows, std::size_t begin, std::size_t end) {
        return std::ranges::count_if(rows, [&](std::size_t row) { return row >= 600 + begin && row < 600 + end; });
    };
    CHECK(std::pair(countIn(groups[0], 0, 40), countIn(groups[0], 40, 65)) == std::pair(40L, 0L));
    CHECK(countIn(groups[1], 40, 65) == 25);
    CHECK_THAT(audit.aboutDrift(), Contains("has drifted") && Contains("more strange samples"));
    CHECK_THAT(audit.aboutWhatIsNew(), Contains("with 95% confidence at least"));
    CHECK(checkBatch(analyse(analysis.study, {.method = "msp", .errorGoal = .1})).value().scores ==
          audit.batch->scores);
    CHECK_FALSE(checkBatch(analyseSets({}, batch)).has_value());
}

TEST_CASE("an earlier audit is reused only for the same study, with its repeats counted alike") {
    const Analysis analysis = analyseSets(randomClouds(100, 0), randomClouds(100, 1));
    const Audit earlier{.study = analysis.study};
    CHECK_FALSE(auditOf(analysis, {}, &earlier).batch.has_value());
    CHECK(auditOf(analyse(analysis.study, {.groupsRepeats = false}), {}, &earlier).batch.has_value());
    CHECK(auditOf(analyseSets(randomClouds(100, 0), randomClouds(100, 2)), {}, &earlier).batch.has_value());
}

TEST_CASE("a change in the class mix alone is drift") {
    const SavedOutputs batch = randomClouds(400, 1, {1, 1, 1, 3});
    const Audit audit = auditOf(analyseSets(randomClouds(400, 0), {batch.outputs}));
    CHECK(audit.batch.value().driftP < .001);
    CHECK_THAT(audit.aboutDrift(), Contains("3 is") && Contains("of the answers rather than"));
}

TEST_CASE("a spot check counts the samples in its own random order, and no others") {
    const Analysis analysis = analyseSets({}, {drawClouds({.samples = 1000}).outputs}, {.method = "msp"});
    const Rows order = randomOrder(*analysis.study);
    REQUIRE(std::ranges::is_permutation(order, rowRange(0, 1000)));
    // Among 100 of the rows 0 to 999, drawn at random, the mean has the standard error 27.
    CHECK(std::accumulate(order.begin(), order.begin() + 100, 0.0) / 100 == near(500, 90));

    RowMarks marks{{order[500], {.label = {{kOutOfDomainLabel}}}}};
    for (std::size_t i = 0; i < 100; ++i)
        marks[order[i]].label.names = {i < 5 ? kOutOfDomainLabel : std::to_string(analysis.topClass(order[i]))};
    const SpotCheck check = spotCheckOf(analysis, order, marks);
    CHECK(check.next == order[100]);
    // SciPy's binomtest(95, 100).proportion_ci() is 0.887 to 0.984.
    CHECK_THAT(check.text(), Contains("95 of 100") && Contains("89 to 98%"));
}

}  // namespace beliefscope::test
