#include "core/audit/model_difference.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace beliefscope {

std::vector<int> ModelDifference::classesByChange() const {
    std::vector<int> classes;
    for (int k = 0; k < std::ssize(byClass); ++k) {
        if (byClass[k].samples > 0) classes.push_back(k);
    }
    std::ranges::stable_sort(classes, std::greater(), [&](int k) {
        return std::abs(std::ssize(byClass[k].fixed) - std::ssize(byClass[k].broke));
    });
    return classes;
}

std::string ModelDifference::verdict() const {
    const Interval interval = overall.interval();
    std::string text = !overall.isBeyondChance()
                           ? fmt::format("{} is not clearly better or worse", second.name)
                           : fmt::format("{} is {}", second.name, overall.gain() > 0 ? "better" : "worse");
    text += fmt::format(
        ": it is right on {:.1f}% of the {} labelled samples, against {:.1f}%. The difference is {:+.1f} points (95% "
        "interval {:+.1f} to {:+.1f}). It fixed {} and broke {}.",
        100 * overall.secondAccuracy(), overall.samples, 100 * overall.firstAccuracy(), 100 * overall.gain(),
        100 * interval.low, 100 * interval.high, overall.fixed.size(), overall.broke.size());
    Words better;
    Words worse;
    for (const int k : classesByChange()) {
        if (byClass[k].isBeyondChance()) (byClass[k].gain() > 0 ? better : worse).push_back(study->classes()[k]);
    }
    if (!better.empty()) text += " It is clearly better on " + listInWords(better, "and") + '.';
    if (!worse.empty()) text += " It is clearly worse on " + listInWords(worse, "and") + '.';
    return text;
}

ModelDifference differenceOf(std::shared_ptr<const Study> study, SecondModel second) {
    Difference overall;
    std::vector<Difference> byClass(study->classes().size());
    for (const std::size_t row : study->data().rows()) {
        const int label = study->label(row);
        if (label < 0 || second.answers[row] == kUnlabelled) continue;
        const bool wasRight = study->topClass(row) == label;
        const bool isRight = second.answers[row] == label;
        for (Difference* difference : {&overall, &byClass[label]}) {
            ++difference->samples;
            if (wasRight && isRight) ++difference->rightInBoth;
            if (wasRight != isRight) (isRight ? difference->fixed : difference->broke).push_back(row);
        }
    }
    if (overall.samples == 0) throw InputError(second.name + " has outputs for none of the labelled samples");
    return {std::move(study), std::move(second), std::move(overall), std::move(byClass)};
}

}  // namespace beliefscope
