#include "core/analysis/explanation.h"
#include "core/analysis/filter.h"
#include "core/methods/catalogue.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Analysis analyseOutputs(const SavedOutputs& saved, const Settings& settings) {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "data.npz", saved);
    return analyseSpec({.data = folder / "data.npz"}, settings);
}

/// Under PCMO: one class and right, two classes and right, anything, one class and wrong, two classes with no label.
Analysis fiveAnswers() {
    return analyseOutputs({.outputs = outputsOf({{9, 0, 0}, {0, 9, 9}, {-1, -1, -1}, {1, 1, 9}, {9, 8.9, 0}}),
                           .labels = {0, 2, 1, 0, kUnlabelled},
                           .classes = {"cat", "dog", "fox"}},
                          {.method = "pcmo"});
}

}  // namespace

TEST_CASE("a change of rule keeps the beliefs, and a change of parameter does not") {
    const TemporaryFolder folder;
    const Analysis first = analyseSpec(cloudSpec(folder));
    const Analysis byBet = analyse(first.study, {.rule = "betp"}, {}, &first);
    CHECK(byBet.run == first.run);
    CHECK(byBet.evaluation.scores.meanSize <= 1);

    Settings settings;
    settings.assign("alpha=0.3");
    CHECK(analyse(first.study, settings, {}, &first).evaluation.scores.emptyRate > first.evaluation.scores.emptyRate);
}

TEST_CASE("parameters are checked against what the method declares") {
    Settings settings{.method = "pcbs"};
    CHECK_THROWS_WITH(settings.assign("q=0.7"), Contains("from 0 to 0.49"));
    CHECK_THROWS_WITH(settings.assign("q=nan"), Contains("from 0 to 0.49"));
    CHECK_THROWS_WITH(settings.assign("alpha=0.1"), Contains("choose q"));
    CHECK_THROWS_WITH(settings.assign("rule.k=2"), Contains("it has none"));
    CHECK_THROWS_AS(settings.assign("q"), UsageError);
}

TEST_CASE("out-of-domain samples never enter a fit") {
    const TemporaryFolder folder;
    StudySpec spec = cloudSpec(folder);
    if (GENERATE(false, true)) spec.reference.clear();
    const Analysis with = analyseSpec(spec);
    spec.outOfDomain.clear();
    const Analysis without = analyseSpec(spec);
    CHECK(with.beliefs().masses().select(with.study->data().rows()) ==
          without.beliefs().masses().select(without.study->data().rows()));
    CHECK(with.evaluation.outOfDomain.at(0).detection.value().auroc > .8);
}

TEST_CASE("with no reference set, no sample is judged by a fit that saw it") {
    // With q = 0 each bell is a box over all that the fit saw, so a sample that it saw would be fully possible.
    SavedOutputs saved = drawClouds({});
    for (float& logit : saved.outputs.logits.row(7)) logit += 1000;
    const Analysis analysis = analyseOutputs(saved, {.method = "pcbs", .methodParameters = {{"pcbs", {{"q", 0}}}}});
    CHECK(analysis.run->basis == FitBasis::CrossFit);
    CHECK(analysis.beliefs().masses()(7, 0) == 1);
    CHECK_THAT(joined(analysis.warnings()), Contains("cross-fitted") && Contains("only the oddest"));
}

TEST_CASE("a handful of samples is enough to be analysed") {
    const std::size_t samples = GENERATE(1, 2, 3, 9);
    for (const Method& method : methodCatalogue()) {
        if (method.passes || method.needs.evidence || method.needs.prototypes) continue;  // they take a model
        if (samples == 1 && !method.needs.logits) {
            CHECK_THROWS_WITH(analyseOutputs(drawClouds({.samples = 1}), {.method = method.name}),
                              Contains("another sample"));
            continue;
        }
        CHECK(analyseOutputs(drawClouds({.samples = samples}), {.method = method.name})
                  .evaluation.scores.meanSize.has_value());
    }
}

TEST_CASE("a method that cannot run says why") {
    const SavedOutputs saved{outputsOf({{.9, .1}, {.2, .8}})};
    CHECK_THROWS_WITH(analyseOutputs(saved, {.method = "energy"}), Contains("needs true logits"));
    CHECK_THROWS_WITH(analyseOutputs(saved, {.method = "pcbs"}), Contains("has no labels"));
    CHECK_THROWS_WITH(analyseOutputs(saved, {.method = "knn"}), Contains("needs the model's features"));
    CHECK_THROWS_WITH(analyseOutputs(drawClouds({}), {.method = "edl"}), Contains("give evidence"));
}

TEST_CASE("the filter counts, narrows and sorts") {
    const Analysis analysis = fiveAnswers();
    const auto rows = [&](const Filter& filter) {
        return applyFilter(analysis, filter, analysis.evaluation.curve.at(.4)).rows;
    };
    CHECK(applyFilter(analysis, {}, {}).counts ==
          std::array<std::size_t, kGroupCount>{5, 0, 2, 2, 1, 0, 1, 0, 0, 0, 0, 0});
    CHECK(rows({.group = Group::OneOfSeveral}) == Rows{4, 1});
    CHECK(rows({.group = Group::OneOfSeveral, .order = Order::LeastUncertain}) == Rows{1, 4});
    CHECK(rows({.group = Group::Wrong}) == Rows{3});
    CHECK(rows({.group = Group::Rejected}) == Rows{2, 4});
    CHECK(rows({.classIndex = 0, .order = Order::ByName}) == Rows{0, 3, 4});
    CHECK(rows({.decided = ClassSet{1, 2}}) == Rows{1});
}

TEST_CASE("an explanation names the chosen set and marks the truth") {
    const Explanation explanation = explainSample(fiveAnswers(), 1);
    CHECK(explanation.headline == "dog or fox");
    CHECK_THAT(explanation.sentence, Contains("dog or fox") && Contains("100%"));
    REQUIRE(explanation.sets.size() == 4);
    CHECK_FALSE(explanation.sets[1].holdsTruth);
    CHECK(explanation.sets[2].holdsTruth);
    CHECK(explanation.sets[2].isChosen);
    CHECK(explanation.classes[0].pignistic == .5);
    CHECK(fiveAnswers().uncertaintyRank(1) == near(2. / 5));
}

TEST_CASE("with 1,000 classes an explanation folds all but a few sets, and loses no mass") {
    const Analysis analysis =
        analyseOutputs(drawClouds({.samples = 20, .classes = 1000, .features = 0, .separation = 1}), {});
    for (std::size_t row = 0; row < 20; ++row) {
        const Explanation explanation = explainSample(analysis, row);
        double mass = explanation.foldedMass;
        for (const SetRow& set : explanation.sets) mass += set.mass;
        CHECK(mass == near(1, 1e-5));
        CHECK(explanation.sets.size() <= 7);
        CHECK(explanation.sets.size() + explanation.foldedSets == 1001);
        CHECK(std::count_if(explanation.sets.begin(), explanation.sets.end(),
                            [](const SetRow& set) { return set.isChosen; }) == 1);
    }
}

}  // namespace beliefscope::test
