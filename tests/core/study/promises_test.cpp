// Each promise is put to 200 simulated reference sets. The last class is rare, and more spread out than the others.

#include <numbers>

#include "core/analysis/goal.h"
#include "core/base/statistics.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

constexpr int kRareClass = 3;

SavedOutputs withRareClass(std::size_t samples, std::size_t features, std::uint64_t seed) {
    return drawClouds(
        {.samples = samples, .features = features, .seed = seed, .shares = {3, 3, 3, 1}, .lastDeviation = 1.6F});
}

/// Returns the share of the data's samples of a class, or of all its samples, for which `isEvent` holds.
double shareOfClass(const Analysis& analysis, std::optional<int> label, const auto& isEvent) {
    Count count;
    for (const std::size_t row : analysis.study->data().rows()) {
        if (!label || analysis.study->label(row) == label) count.add(isEvent(row));
    }
    return count.share();
}

double alarmsIn(const Analysis& analysis, std::optional<int> label = {}) {
    return shareOfClass(analysis, label, [&](std::size_t row) { return analysis.beliefs().massOf(row, {}) > 0; });
}

/// Good parts have the log-odds N(2, 2²), and defects have N(−2, 2²).
SavedOutputs goodAndDefects(std::size_t good, std::size_t defects, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    std::normal_distribution<float> normal(0, 2);
    SavedOutputs saved{outputsOf({})};
    std::vector<std::vector<float>> logits;
    for (std::size_t i = 0; i < good + defects; ++i) {
        saved.labels.push_back(i < good ? 0 : 1);
        logits.push_back({normal(random) + (i < good ? 2.F : -2.F), 0});
    }
    saved.outputs = outputsOf(logits);
    return saved;
}

/// Returns each sample so many times over, with a little noise on its features.
SavedOutputs shotAgain(const SavedOutputs& scenes, int shots, float deviation) {
    std::mt19937_64 random(0);
    std::normal_distribution<float> noise(0, deviation);
    Rows rows;
    for (int shot = 0; shot < shots; ++shot) std::ranges::copy(rowRange(0, scenes.labels.size()), back_inserter(rows));
    SavedOutputs all{scenes.outputs.select(rows), select(scenes.labels, rows)};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (float& value : all.outputs.features.row(i)) value += noise(random);
    }
    return all;
}

}  // namespace

TEST_CASE("by class, α holds for the rare class, which it fails on average") {
    const std::size_t features = GENERATE(4, 16);
    std::map<bool, std::array<std::vector<double>, 4>> shares;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        for (const bool isByClass : {false, true}) {
            const Analysis analysis =
                analyseSets(withRareClass(600, features, draw), withRareClass(300, features, kDraws + draw),
                            {.isByClass = isByClass}, draw);
            for (int k = 0; k < 4; ++k) shares[isByClass][k].push_back(alarmsIn(analysis, k));
        }
    }
    CHECK(mean(shares[false][kRareClass]) > .05 + noiseOf(shares[false][kRareClass]));
    for (const auto& ofClass : shares[true]) CHECK(mean(ofClass) < .05 + noiseOf(ofClass));
    CHECK(mean(shares[true][kRareClass]) > .02);
}

TEST_CASE("by class, coverage holds for the rare class, which it fails on average") {
    const std::string rule = GENERATE("lac", "aps");
    std::map<bool, std::array<std::vector<double>, 4>> coverages;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        for (const bool isByClass : {false, true}) {
            const Analysis analysis = analyseSets(withRareClass(1200, 0, draw), withRareClass(300, 0, kDraws + draw),
                                                  {.rule = rule, .isByClass = isByClass}, draw);
            for (int k = 0; k < 4; ++k)
                coverages[isByClass][k].push_back(shareOfClass(
                    analysis, k, [&](std::size_t row) { return contains(analysis.decisions.set(row), k); }));
        }
    }
    const double promised = 1 - missRateParameter().initial;
    CHECK(mean(coverages[false][kRareClass]) < promised - .03);
    for (const auto& ofClass : coverages[true]) {
        CHECK(mean(ofClass) > promised - noiseOf(ofClass));
        CHECK(mean(ofClass) < promised + .02 + noiseOf(ofClass));
    }
}

TEST_CASE("a guarantee of few errors fails in at most 5% of draws, for all answers or for each answered class") {
    const bool isByClass = GENERATE(false, true);
    const SavedOutputs data = withRareClass(20'000, 0, kDraws);
    std::array<int, 4> failures{};
    std::vector<double> accepted;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        const Analysis analysis = analyseSets(withRareClass(4000, 0, draw), {data.outputs},
                                              {.method = "msp", .errorGoal = .03, .isByClass = isByClass}, draw);
        REQUIRE(goalsOf(analysis).at(0).isGuaranteed);
        const RejectPoint point = analysis.rejectPoint(0);
        std::array<Count, 4> errors;
        for (std::size_t i = 0; i < data.labels.size(); ++i) {
            const int answer = argmax(data.outputs.logits.row(i));
            if (!point.rejects(analysis.decisions.uncertainty()[analysis.study->data().begin + i]))
                errors[isByClass ? answer : 0].add(answer != data.labels[i]);
        }
        for (int k = 0; k < 4; ++k) failures[k] += errors[k].share() > .03 ? 1 : 0;
        accepted.push_back(1 - point.share);
    }
    CHECK(std::ranges::max(failures) <= kMostFailures);
    CHECK(mean(accepted) > .5);
}

TEST_CASE("a guarantee of few escapes fails in at most 5% of draws") {
    const std::size_t defects = GENERATE(59, 100, 400);
    std::vector<double> escapes;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        const Analysis analysis = analyseSets(goodAndDefects(200, defects, draw), goodAndDefects(5, 5, 0),
                                              {.passClasses = {"0"}, .escapeGoal = .05});
        REQUIRE(analysis.pass->isGuaranteed);
        escapes.push_back(std::erfc((analysis.pass->threshold + 2) / 2 / std::numbers::sqrt2) / 2);
    }
    CHECK(std::ranges::count_if(escapes, [](double rate) { return rate > .05; }) <= kMostFailures);
    // By SciPy's binom.cdf, j is 0, 1 and 12. On average, (j + 1)/(n + 1) of defects lie above the (j + 1)-th highest.
    const double rank = defects == 59 ? 1 : defects == 100 ? 2 : 13;
    CHECK(mean(escapes) == near(rank / static_cast<double>(defects + 1), noiseOf(escapes)));
}

TEST_CASE("pass or fail counts escapes and reviews, and says how many defects a guarantee lacks") {
    const SavedOutputs reference = goodAndDefects(200, 40, 1);
    const SavedOutputs data = goodAndDefects(300, 100, 2);
    const Analysis analysis = analyseSets(reference, data, {.passClasses = {"0"}, .escapeGoal = .05});
    float highest = -99;
    for (std::size_t i = 200; i < 240; ++i) highest = std::max(highest, reference.outputs.logits(i, 0));
    std::array<std::size_t, 2> passing{};
    for (std::size_t i = 0; i < 400; ++i) passing[data.labels[i]] += data.outputs.logits(i, 0) > highest ? 1 : 0;

    const GoalOutcome goal = goalsOf(analysis).at(0);
    CHECK(goal.threshold == near(1 / (1 + std::exp(-highest))));
    CHECK_FALSE(goal.isGuaranteed);
    CHECK(defectsNeeded(analysis) == 19);
    CHECK_THAT(goal.text(), Contains("Nothing is guaranteed") && Contains("19 more") && Contains("new kind"));
    CHECK(passCountsOf(analysis).escapes.events == passing[1]);
    CHECK(passCountsOf(analysis).goodReviewed.events == 300 - passing[0]);
    CHECK(defectsNeeded(analyse(analysis.study, {.passClasses = {"0"}, .escapeGoal = .02})) == 149 - 40);

    CHECK_THROWS_WITH(analyse(analysis.study, {.passClasses = {"fine"}}), Contains("no class \"fine\""));
    CHECK_THROWS_WITH(analyse(analysis.study, {.passClasses = {"0", "1"}}), Contains("needs a class of defects"));
    CHECK_THROWS_WITH(analyseSets({}, data, analysis.settings), Contains("labelled reference set"));
}

TEST_CASE("a sample that is unknown does not pass, however sure the model is") {
    SavedOutputs data = drawClouds({.samples = 8, .features = 4, .seed = 1});
    for (const std::size_t row : {0, 4}) data.outputs.logits(row, 0) = 50;
    data.outputs.features(4, 1) = -50;
    const Analysis analysis = analyseSets(drawClouds({.features = 4}), data, {.passClasses = {"0"}});
    CHECK(analysis.passes(400));
    CHECK_FALSE(analysis.passes(404));
}

TEST_CASE("repeat shots count as one sample, so that α still holds") {
    const std::string score = GENERATE("five-terms", "three-terms");
    Settings settings;
    settings.assign("score=" + score);
    std::map<bool, std::vector<double>> shares;
    for (std::uint64_t draw = 0; draw < kDraws; ++draw) {
        const SavedOutputs shots = shotAgain(drawClouds({.samples = 100, .features = 48, .seed = draw}), 5, .1F);
        for (const bool groups : {true, false}) {
            if (!groups && draw >= 20) continue;
            settings.groupsRepeats = groups;
            shares[groups].push_back(alarmsIn(analyseSets(
                shots, drawClouds({.samples = 100, .features = 48, .seed = kDraws + draw}), settings, draw)));
        }
    }
    CHECK(mean(shares[false]) > .15);
    CHECK(mean(shares[true]) < .05 + noiseOf(shares[true]));
}

TEST_CASE("repeats count once toward a guarantee of escapes, and distinct samples are not grouped") {
    const SavedOutputs scenes = drawClouds({.samples = 40, .features = 48});
    const Settings settings{.passClasses = {"0"}, .escapeGoal = .05};
    const Analysis analysis = analyseSets(shotAgain(scenes, 20, .05F), scenes, settings);
    CHECK(defectsNeeded(analysis) == 59 - 30);
    CHECK_THAT(joined(analysis.warnings()), Contains("800 samples count as 40"));
    CHECK(analyseSets(drawClouds({.samples = 2000, .features = 48}), scenes, settings).pass->onReference.trials ==
          1500);
}

TEST_CASE("each promise states its condition, and names its worst class") {
    const SavedOutputs data = withRareClass(3000, 4, 1);
    const Analysis analysis = analyseSets(withRareClass(4000, 4, 0), data, {.rule = "lac", .errorGoal = .05});
    std::vector<GoalOutcome> goals = goalsOf(analysis);
    goals.push_back(falseAlarmsOf(analysis).value());
    REQUIRE(goals.size() == 3);
    for (const GoalOutcome& goal : goals)
        CHECK_THAT(goal.text(),
                   Contains("if the data is drawn like the reference set") && Contains("worst class is 3"));
    CHECK_THAT(goalsOf(analyseSets(withRareClass(4000, 4, 0), {data.outputs}, {.rule = "lac"})).at(0).text(),
               Contains("worst class of the reference set is 3"));
}

TEST_CASE("by class, a class with too few reference samples gets the safe answer") {
    SavedOutputs reference = drawClouds({.samples = 4000});
    for (std::size_t i = 40; i < 4000; ++i) {
        if (reference.labels[i] == kRareClass) reference.labels[i] = kOutOfDomain;
    }
    const SavedOutputs data = drawClouds({.seed = 1});
    const Analysis covering = analyseSets(
        reference, data, {.method = "softmax", .rule = "lac", .ruleParameters = {{"alpha", .05}}, .isByClass = true});
    CHECK(shareOfClass(covering, {}, [&](auto row) { return contains(covering.decisions.set(row), kRareClass); }) == 1);
    CHECK_THAT(goalsOf(covering).at(0).text(), Contains("3 (9 more)"));  // 19 samples give the rank ⌈20 · 0.95⌉

    const Analysis alarming = analyse(covering.study, {.isByClass = true});
    CHECK(alarmsIn(alarming) == 0);
    CHECK_THAT(joined(alarming.warnings()), Contains("3 (30 more)"));

    const Analysis strict = analyse(covering.study, {.method = "msp", .errorGoal = .001, .isByClass = true});
    CHECK(strict.rejectPoint(0).rejected == 400);
    CHECK_THAT(goalsOf(strict).at(0).text(), Contains("always rejected"));
}

TEST_CASE("a reference set that is unlike the data gets a warning, and one that is like it gets none") {
    const SavedOutputs usual = drawClouds({.samples = 1000});
    const auto warningsFor = [](const SavedOutputs& reference, const SavedOutputs& data) {
        return joined(analyseSets(reference, data).warnings());
    };
    const SavedOutputs skewed = drawClouds({.samples = 1000, .seed = 1, .shares = {1, 1, 1, 3}});
    CHECK_THAT(warningsFor(usual, skewed), Contains("class mix differs: 3 is 25.0% of the reference set"));
    CHECK_THAT(warningsFor(usual, {skewed.outputs}), Contains("by the model's answers"));
    CHECK_THAT(warningsFor(drawClouds({.samples = 1000, .separation = 6, .seed = 1}), {usual.outputs}),
               Contains("trained on the reference set"));
    CHECK_THAT(warningsFor(usual, drawClouds({.separation = 0, .seed = 1})), Contains("far above the α of 5%"));
    SavedOutputs shifted = usual;
    std::rotate(shifted.labels.begin(), shifted.labels.begin() + 1, shifted.labels.end());
    CHECK_THAT(warningsFor(shifted, usual), Contains("temperature is at its limit of 20"));
    for (std::uint64_t seed = 1; seed <= 20; ++seed)
        CHECK(warningsFor(usual, {drawClouds({.seed = seed}).outputs}).empty());
}

}  // namespace beliefscope::test
