#pragma once

#include "core/analysis/method_run.h"

namespace beliefscope {

/// How likely each label is to be wrong. A share ρ of the labels is taken to be replaced by another class at random, so
/// the given label y has the probability (1 − ρ)·p + ρ·(1 − p)/(K − 1), with p = softmax(o/T) at y. The second term's
/// share of that sum is the chance that the label is wrong.
///
/// T and ρ are fitted together, on each set's own labels. Fitting T alone would explain wrong labels by flattening
/// every answer. If there are no logits, p is the method's BetP.
struct LabelErrors {
    /// For each row. It is 0 for a row that has no label.
    std::vector<double> chances;
    /// The data's ρ, if it has labels.
    std::optional<double> shareOfData;

    bool isLikely(std::size_t row) const { return chances[row] > 0.5; }
};

LabelErrors findLabelErrors(const Study& study, const MethodRun& run, const Job& job = {});

}  // namespace beliefscope
