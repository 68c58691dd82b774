#include "core/analysis/likeness_order.h"
#include "core/analysis/reference_checks.h"
#include "core/base/statistics.h"
#include "core/label/classes.h"
#include "core/label/labelled_study.h"
#include "core/label/learning_curve.h"
#include "core/label/suggestion.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// A study of Gaussian clouds, and a user who knows their classes.
struct Labeller {
    /// With no `knownClasses`, the study has features alone.
    explicit Labeller(const Clouds& clouds, int knownClasses = 0) : truth(drawClouds(clouds)) {
        const auto write = [&](const char* name, SavedOutputs saved) {
            Matrix<float> logits(saved.outputs.size(), knownClasses);
            for (std::size_t row = 0; row < logits.rows(); ++row)
                logits.setRow(row, saved.outputs.logits.row(row).first(knownClasses));
            saved.outputs.logits = logits;
            writeSavedOutputs(folder / name, saved);
            return folder / name;
        };
        StudySpec spec{.data = write("data.npz", {truth.outputs})};
        if (knownClasses > 0) {
            Clouds ordinary = clouds;
            ordinary.classes = knownClasses;
            ordinary.seed += 1000;
            spec.reference = write("reference.npz", drawClouds(ordinary));
        }
        opened = std::make_shared<const Study>(openStudy(spec));
    }

    int truthOf(std::size_t row) const { return truth.labels.at(row - opened->data().begin); }
    void label(const Rows& rows) {
        for (const std::size_t row : rows)
            applyChanges(
                marks, labelling(opened->labels.classes, marks, {opened->keyOf(row)}, {std::to_string(truthOf(row))}));
    }
    Rows drawn(std::size_t count) const { return select(randomOrder(*opened), rowRange(0, count)); }
    Rows lastToBeDrawn(std::size_t count) const {
        return select(randomOrder(*opened), rowRange(truth.labels.size() - count, truth.labels.size()));
    }
    std::shared_ptr<const Study> learned() const { return learnFrom(marks, opened); }
    bool isRight(const Analysis& analysis, std::size_t row) const {
        const auto set = analysis.decisions.set(row);
        return set.size() == 1 && analysis.study->classes()[set.front()] == std::to_string(truthOf(row));
    }

    TemporaryFolder folder;
    SavedOutputs truth;
    std::shared_ptr<const Study> opened;
    Marks marks;
};

}  // namespace

TEST_CASE("features alone open, and get a head once two classes have labels") {
    Labeller user({.separation = 6});
    CHECK(user.opened->needsLabels());
    CHECK_THROWS_WITH(analyse(user.opened, {}), Contains("two classes"));
    const Suggestion first = suggest(*user.opened, {}, 8, 4);
    user.label({first.telling.front()});
    CHECK(user.learned()->needsLabels());
    user.label(first.telling);
    const auto study = user.learned();
    REQUIRE(study->classCount() == 4);
    CHECK(study->outputs().features.row(0).data() == user.opened->outputs().features.row(0).data());
    const Analysis analysis = analyse(study, {.method = "msp"});
    CHECK(std::ranges::count_if(study->wholeData(), [&](std::size_t row) { return user.isRight(analysis, row); }) >
          380);

    const Suggestion next = suggest(*study, marksByRow(user.marks, *study), 1000, 4);
    CHECK(next.telling.size() == 392);
    CHECK(std::ranges::find_first_of(next.telling, first.telling) == next.telling.end());
}

TEST_CASE("picked samples train the head, and only random ones calibrate or measure it") {
    Labeller user({});
    const Rows picked = user.lastToBeDrawn(30);
    user.label(picked);
    const auto before = user.learned();
    const Rows random = user.drawn(100);
    user.label(random);
    const auto study = user.learned();
    CHECK(allOf(study->outputs().logits) == allOf(before->outputs().logits));
    CHECK(std::ranges::is_permutation(study->labels.training, picked));
    CHECK(std::ranges::is_permutation(study->labels.random, random));

    // A fifth of the 400 may join the reference set.
    const Analysis analysis = analyse(study, {});
    CHECK(std::ranges::is_permutation(analysis.run->fitted->calibrationRows, user.drawn(80)));
    CHECK(analysis.evaluation.labelled == 20);
    const Rows heldOut = analyse(study, {.errorGoal = .1}).run->heldOut;
    CHECK(std::ranges::find_first_of(heldOut, picked) == heldOut.end());

    const LearningCurve curve = learningCurveOf(*user.opened, user.marks, *study);
    const auto right = std::ranges::count_if(random, [&](std::size_t row) {
        return study->classes()[study->topClass(row)] == std::to_string(user.truthOf(row));
    });
    CHECK(curve.steps.back().labels == 30);
    CHECK(curve.steps.back().right.trials == 100);
    CHECK(std::cmp_equal(curve.steps.back().right.events, right));
    CHECK(curve.half.value().right.events + curve.fixed - curve.broke == curve.steps.back().right.events);
}

TEST_CASE("a sample that is labelled out of its turn is not random, and a skipped one is passed over") {
    Labeller user({});
    user.label(user.lastToBeDrawn(12));
    const Rows order = user.drawn(5);
    user.label({order[0], order[2], order[4]});
    CHECK(user.learned()->labels.random == Rows{order[0]});
    user.marks[user.opened->keyOf(order[1])].tags = {kSkippedTag};
    CHECK(std::ranges::is_permutation(user.learned()->labels.random, Rows{order[0], order[2]}));
    CHECK(user.learned()->isTraining(order[4]));
}

TEST_CASE("a head from suggested labels keeps its promises of false alarms and of coverage") {
    std::vector<double> alarms;
    std::vector<double> coverages;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        Labeller user({.samples = 500, .separation = 2.5F, .seed = seed});
        for (int round = 0; round < 3; ++round)
            user.label(suggest(*user.learned(), marksByRow(user.marks, *user.opened), 10, 0).telling);
        user.label(user.drawn(99));
        Settings settings;
        settings.setCoverageGoal(.9);
        const Analysis analysis = analyse(user.learned(), {});
        const Analysis conformal = analyse(analysis.study, settings);
        Count strange;
        Count covered;
        for (const std::size_t row : analysis.evaluation.rows) {
            strange.add(analysis.beliefs().massOf(row, {}) > 0);
            covered.add(std::ranges::any_of(conformal.decisions.set(row), [&](int k) {
                return analysis.study->classes()[k] == std::to_string(user.truthOf(row));
            }));
        }
        alarms.push_back(strange.share());
        coverages.push_back(covered.share());
    }
    CHECK(mean(alarms) < .05 + noiseOf(alarms));
    CHECK(mean(coverages) > .9 - noiseOf(coverages));
}

TEST_CASE("a model gains a class from a few of its unknown samples, and keeps its own logits") {
    Labeller user({.samples = 800, .separation = 8}, 3);
    const Analysis before = analyse(user.opened, {});
    Rows members = user.lastToBeDrawn(500);
    std::erase_if(members, [&](std::size_t row) { return user.truthOf(row) != 3; });
    const auto isUnknown = [&](std::size_t row) { return before.verdict(row) == Verdict::Unknown; };
    CHECK(std::ranges::count_if(members, isUnknown) > std::ssize(members) * 9 / 10);

    user.label(select(members, rowRange(0, 20)));
    const Analysis after = analyse(user.learned(), {});
    CHECK(after.study->classes() == Words{"0", "1", "2", "3"});
    CHECK(std::ranges::equal(after.study->outputs().logits.row(7).first(3), user.opened->outputs().logits.row(7)));
    std::array<Count, 2> right;
    for (const std::size_t row : after.evaluation.rows) right.at(user.truthOf(row) / 3).add(user.isRight(after, row));
    CHECK(right[0].share() > .9);
    CHECK(right[1].share() > .9);
    CHECK_THAT(joined(after.warnings()), Contains("no guarantee for 3"));
    CHECK(std::ranges::none_of(after.run->fitted->calibrationRows,
                               [&](std::size_t row) { return after.study->isTraining(row); }));

    user.label(user.drawn(30));
    CHECK(classesWithoutGuarantee(*user.learned()).empty());
}

TEST_CASE("merging a model's classes adds their probabilities") {
    Labeller user({}, 3);
    user.marks = renaming(user.opened->labels.classes, {}, "2", "0");
    const auto study = user.learned();
    REQUIRE(study->classes() == Words{"0", "1"});
    const std::vector<double> own = softmax(user.opened->outputs().logits.row(5));
    CHECK(largestDifference(softmax(study->outputs().logits.row(5)), std::vector{own[0] + own[2], own[1]}) < 1e-6);
    CHECK(study->labelsOf(rowRange(0, 3)) == std::vector{0, 1, 0});
}

TEST_CASE("more like this puts the examples first, and then their class") {
    const Labeller user({.separation = 8});
    const Rows order = mostAlikeFirst(*user.opened, user.opened->rows(), {1, 5});
    CHECK(select(order, rowRange(0, 2)) == Rows{1, 5});
    CHECK(std::all_of(order.begin(), order.begin() + 100, [&](std::size_t row) { return user.truthOf(row) == 1; }));
}

TEST_CASE("the learning curve says what more labels and a goal still need") {
    const auto curveOf = [](Count half, Count all, std::size_t broke) {
        return LearningCurve{.steps = {{50, half}, {100, all}},
                             .half = {{50, half}},
                             .fixed = all.events + broke - half.events,
                             .broke = broke,
                             .waiting = 1000};
    };
    // The errors halve as the labels double, so 10% become 2.5% at 400 labels.
    const LearningCurve rising = curveOf({160, 200}, {180, 200}, 1);
    CHECK_THAT(rising.aboutMoreLabels(), Contains("still help") && Contains("10 points"));
    CHECK_THAT(rising.aboutGoal(.9749), Contains("roughly 300 more labels"));
    CHECK_THAT(rising.aboutGoal(.8), Contains("is met"));
    const LearningCurve level = curveOf({180, 200}, {180, 200}, 2);
    CHECK_THAT(level.aboutMoreLabels(), Contains("stopped helping"));
    CHECK_THAT(level.aboutGoal(.99), Contains("not in sight"));
    // With no errors the lower bound is 0.025^(1/n), which passes 0.9 at n = 36.
    const LearningCurve early = curveOf({10, 10}, {10, 10}, 0);
    CHECK_THAT(early.aboutGoal(.9), Contains("about 26 more random samples"));
    CHECK_THAT(early.aboutMoreLabels(), Contains("takes more random samples"));
}

}  // namespace beliefscope::test
