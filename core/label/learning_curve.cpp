#include "core/label/learning_curve.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "core/base/statistics.h"
#include "core/label/classes.h"
#include "core/label/head_training.h"
#include "core/label/labelled_study.h"

namespace beliefscope {
namespace {

/// A gain of accuracy below this is not worth doubling the labels for.
constexpr double kSmallGain = 0.05;

Rows rowsToMeasure(const Study& learned, const RandomDraw& draw) {
    std::set<std::size_t> rows(draw.labelled.begin(), draw.labelled.end());
    // A reference set that was read has no sample of a class that was added to a model later.
    if (learned.model().isBackbone && learned.reference() != nullptr) {
        for (const std::size_t row : learned.referenceRows()) rows.insert(row);
    }
    std::erase_if(rows, [&](std::size_t row) { return learned.label(row) < 0; });
    return learned.untrained({rows.begin(), rows.end()});
}

/// Returns about the fewest samples on which this share of right answers would show the goal, if 3,000 do.
std::optional<std::size_t> samplesToShow(double goal, Count right) {
    const auto areTooFew = [&](std::size_t samples) {
        return rateInterval(static_cast<std::size_t>(right.share() * static_cast<double>(samples)), samples).low < goal;
    };
    const Rows counts = rowRange(right.trials + 1, right.trials + 3000);
    const auto enough = std::partition_point(counts.begin(), counts.end(), areTooFew);
    return enough == counts.end() ? std::nullopt : std::optional(*enough);
}

}  // namespace

LearningCurve learningCurveOf(const Study& opened, const Marks& marks, const Study& learned, const Job& job) {
    const Study labelled = withUserLabels(opened, marks);
    const RowMarks byRow = marksByRow(marks, labelled);
    const RandomDraw draw = randomDrawOf(labelled, byRow);
    LearningCurve curve{
        .byClass = std::vector<Count>(learned.classes().size()),
        .leftOut = draw.skipped +
                   std::ranges::count_if(draw.labelled, [&](std::size_t row) { return learned.label(row) < 0; }),
        .waiting = draw.waiting.size()};
    const Rows rows = rowsToMeasure(learned, draw);
    if (rows.empty() || !learned.hasLogits()) return curve;

    const HeadTraining training(labelled, classesOf(opened.labels.classes, marks).ofOwn, byRow, draw);
    const std::size_t all = training.canLearn() ? training.labelCount() : 0;
    const Outputs own = opened.outputs().select(rows);
    for (const std::size_t labels : std::set{all / 8, all / 4, all * 3 / 8, all / 2, all * 3 / 4, all}) {
        if (labels < all && !training.canLearn(labels)) continue;
        const Matrix<float> logits =
            labels < all ? training.fit(labels, job).head.logitsOf(own) : learned.outputs().logits.select(rows);
        const bool isHalf = labels < all && labels == all / 2;
        Count right;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const int label = learned.label(rows[i]);
            const bool isRight = argmax(logits.row(i)) == label;
            right.add(isRight);
            if (labels == all) curve.byClass[label].add(isRight);
            if (isHalf && isRight != (learned.topClass(rows[i]) == label)) ++(isRight ? curve.broke : curve.fixed);
        }
        curve.steps.push_back({labels, right});
        if (isHalf) curve.half = curve.steps.back();
    }
    return curve;
}

std::string LearningCurve::aboutAccuracy() const {
    if (steps.empty()) return {};
    const Count right = steps.back().right;
    const Interval range = rateInterval(right.events, right.trials);
    return fmt::format("It is right on {} of {} random samples: {:.0f}% (95% interval {:.0f} to {:.0f}%).",
                       right.events, right.trials, 100 * right.share(), 100 * range.low, 100 * range.high) +
           (leftOut > 0 ? fmt::format(" That leaves out {} that you skipped or gave no single class.", leftOut) : "");
}

std::string LearningCurve::aboutMoreLabels() const {
    if (!half) return {};
    const Interval gain = pairedInterval(fixed, broke, half->right.trials);
    if (gain.low > 0)
        return fmt::format("More labels still help: the last {} gained {:.0f} points.",
                           steps.back().labels - half->labels,
                           100 * (steps.back().right.share() - half->right.share()));
    if (gain.high < kSmallGain)
        return fmt::format("More labels have stopped helping: the last {} gained less than {:.0f} points.",
                           steps.back().labels - half->labels, 100 * kSmallGain);
    return "It takes more random samples to tell whether more labels help.";
}

std::string LearningCurve::aboutGoal(double accuracy) const {
    if (steps.empty()) return {};
    const auto [labels, right] = steps.back();
    const Interval range = rateInterval(right.events, right.trials);
    if (range.low >= accuracy) return "The goal is met, with 95% confidence.";
    if (const auto needed = right.share() > accuracy ? samplesToShow(accuracy, right) : std::nullopt) {
        const std::size_t more = *needed - right.trials;
        return fmt::format("At this rate, about {} more random samples would show that the goal is met.", more) +
               (more > waiting
                    ? fmt::format(" At most a third of the data is drawn, which leaves {}, so that takes more data.",
                                  waiting)
                    : "");
    }
    if (right.share() >= accuracy) return "It is so near the goal that thousands of random samples could not tell.";
    // Errors tend to fall as a power of the number of labels.
    const double errors = 1 - right.share();
    const double power = half && errors > 0 ? std::log2((1 - half->right.share()) / errors) : 0;
    if (const double factor = power > 0 ? std::pow(errors / (1 - accuracy), 1 / power) : 0; factor > 1 && factor <= 20)
        return fmt::format("If the errors keep falling at this pace, the goal takes roughly {:.0f} more labels.",
                           10 * std::ceil((factor - 1) * static_cast<double>(labels) / 10));
    if (range.high >= accuracy) return "It is too early to tell whether the goal can be met. Go on labelling.";
    return "The goal is not in sight. Check the labels, or try another backbone or larger images.";
}

}  // namespace beliefscope
