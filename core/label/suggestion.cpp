#include "core/label/suggestion.h"

#include <set>

#include "core/base/statistics.h"
#include "core/label/random_draw.h"
#include "core/learn/eigen.h"
#include "core/learn/herding.h"
#include "core/map/plane.h"
#include "core/methods/feature_space.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostCandidates = 2000;

/// Returns 1 − (p₁ − p₂), or 1 before there is a head.
float doubtAbout(const Study& study, std::size_t row) {
    if (!study.hasLogits()) return 1;
    std::vector<double> p = softmax(study.outputs().logits.row(row));
    std::ranges::partial_sort(p, p.begin() + 2, std::greater());
    return static_cast<float>(1 - (p[0] - p[1]));
}

/// Orders the rows so that any number from the front are half the most uncertain, and half a random choice.
Rows candidatesFirst(Rows rows, const std::vector<float>& doubts, std::uint64_t seed) {
    if (rows.size() <= kMostCandidates) return rows;
    const Rows random = shuffled(rows, seed);
    rows = random;
    std::ranges::stable_sort(rows, std::greater(), [&](std::size_t row) { return doubts[row]; });
    std::vector<bool> isTaken(doubts.size());
    Rows mixed;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        for (const std::size_t row : {rows[i], random[i]}) {
            if (!isTaken[row]) mixed.push_back(row);
            isTaken[row] = true;
        }
    }
    return mixed;
}

Rows mostTelling(const Study& study, const Rows& unlabelled, const Rows& covered, std::size_t count, const Job& job) {
    std::vector<float> doubts(study.size());
    for (const std::size_t row : unlabelled) doubts[row] = doubtAbout(study, row);
    const Rows order = candidatesFirst(unlabelled, doubts, study.seed + covered.size());
    const auto candidates = std::span(order).first(std::min(order.size(), kMostCandidates));
    // Before there is a head, the task is to find other classes. A few labelled samples keep the kernel wide for that.
    const Rows known = subsample(study.hasLogits() ? kMostCandidates : 8, covered);
    const SharedMatrix& values = mappedValues(study.outputs());
    Matrix<float> points = normalisedIfWide(values.select(candidates));
    Matrix<float> labelled = normalisedIfWide(values.select(known));
    const Eigen::RowVectorXf centre = asEigen(points).colwise().mean();
    for (Matrix<float>* some : {&points, &labelled}) asEigen(*some).rowwise() -= centre;
    Rows chosen = select(order, herd(points, select(doubts, candidates), labelled, count, job));
    while (chosen.size() < std::min(count, order.size())) chosen.push_back(order[chosen.size()]);
    return chosen;
}

}  // namespace

Suggestion suggest(const Study& study, const RowMarks& marks, std::size_t count, std::size_t randomCount,
                   const Job& job) {
    if (!study.hasOutputs()) throw InputError("suggestions are made from features, and this is a table of attributes");
    const RandomDraw draw = randomDrawOf(study, marks);
    const std::set<std::size_t> drawn(draw.labelled.begin(), draw.labelled.end());
    Rows unlabelled;
    Rows covered;
    for (const std::size_t row : study.data().rows()) {
        if (!drawn.contains(row))
            (hasAnyLabel(study, row) || isSkipped(marks, row) ? covered : unlabelled).push_back(row);
    }
    Suggestion suggestion;
    if (!unlabelled.empty()) suggestion.telling = mostTelling(study, unlabelled, covered, count, job);
    const std::set<std::size_t> telling(suggestion.telling.begin(), suggestion.telling.end());
    for (const std::size_t row : draw.waiting) {
        if (suggestion.random.size() < randomCount && !telling.contains(row)) suggestion.random.push_back(row);
    }
    return suggestion;
}

}  // namespace beliefscope
