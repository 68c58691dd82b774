#include "core/audit/model_difference.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

SavedOutputs answering(const std::vector<int>& answers, std::vector<std::string> classes = {"cat", "dog", "fox"}) {
    Matrix<float> logits(answers.size(), classes.size());
    for (std::size_t i = 0; i < answers.size(); ++i) logits(i, answers[i]) = 5;
    return {.outputs = {logits, Matrix<float>(answers.size(), 0)}, .classes = std::move(classes)};
}

/// The first model is right on samples 0, 2, 3 and 5, and sample 6 has no label.
ModelDifference against(const SavedOutputs& second) {
    const TemporaryFolder folder;
    SavedOutputs first = answering({0, 1, 1, 1, 0, 2, 0});
    first.labels = {0, 0, 1, 1, 2, 2, kUnlabelled};
    const StudySpec spec{.data = folder / "first.npz"};
    writeSavedOutputs(spec.data, first);
    writeSavedOutputs(folder / "second.npz", second);
    const auto study = std::make_shared<const Study>(openStudy(spec));
    return differenceOf(study, openSecondModel(*study, spec, folder / "second.npz"));
}

}  // namespace

TEST_CASE("a second model's fixes and breaks are counted, whatever the order of its classes") {
    const ModelDifference difference = against(
        GENERATE(answering({0, 0, 1, 2, 2, 2, 1}), answering({2, 2, 1, 0, 0, 0, 1}, {"fox", "dog", "cat", "owl"})));
    CHECK(difference.overall.fixed == Rows{1, 4});
    CHECK(difference.overall.broke == Rows{3});
    CHECK(difference.overall.gain() == near(1. / 6));
    CHECK(difference.byClass[1].gain() == near(-.5));
    CHECK_THAT(difference.verdict(), Contains("not clearly better") && Contains("6 labelled"));
}

TEST_CASE("outputs for other samples or other classes are refused") {
    CHECK_THROWS_WITH(against(answering({0, 0, 1})), Contains("3 rows and the data has 7"));
    CHECK_THROWS_WITH(against(answering({0, 0, 1, 1, 1, 1, 1}, {"a", "b"})), Contains("not among the study's"));
    SavedOutputs reordered = answering({2, 2, 1, 1, 0, 0, 0});
    reordered.labels = {2, 2, 1, 1, 0, 0, 0};
    CHECK_THROWS_WITH(against(reordered), Contains("not in the same order"));
}

TEST_CASE("a second model runs on the study's images") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder);
    const auto study = std::make_shared<const Study>(openStudy(spec));
    const SecondModel second = openSecondModel(*study, spec, spec.model);
    CHECK(second.answers == study->allLabels());
}

TEST_CASE("the paired interval holds the true difference in 95% of draws") {
    std::mt19937_64 random(0);
    std::discrete_distribution<int> outcome{.06, .02, .92};  // fixed, broke, or neither
    int misses = 0;
    for (int draw = 0; draw < kDraws; ++draw) {
        std::array<std::size_t, 3> counts{};
        for (int sample = 0; sample < 200; ++sample) ++counts[outcome(random)];
        const Interval interval = pairedInterval(counts[0], counts[1], 200);
        misses += interval.low > .04 || interval.high < .04 ? 1 : 0;
    }
    CHECK(misses <= kMostFailures);
    // By Bonett and Price's formula: (13 − 5)/202 ± 1.96 √((18/202 − (8/202)²)/202).
    CHECK(pairedInterval(12, 4, 200).low == near(-.001198, 1e-5));
    CHECK(pairedInterval(12, 4, 200).high == near(.080406, 1e-5));
}

}  // namespace beliefscope::test
