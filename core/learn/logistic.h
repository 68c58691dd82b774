#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// Samples for a logistic regression. A label is a set of classes, and its loss is −log Σ p over the set.
struct LogisticProblem {
    Matrix<float> points;
    std::vector<std::vector<int>> labels;
    /// The number of classes whose logits are learned.
    int classCount = 0;
    /// If it is not empty, there is one more class, and these are its logits. They are not learned.
    std::vector<float> fixedLogits;
    /// Every learned class has the same total weight, however few samples it has. The fixed class has this many times
    /// as much.
    double fixedWeight = 1;
};

/// Minimises C · Σ weight · loss + ½‖W‖² + ½‖b‖² by L-BFGS, where the weights average 1. That is scikit-learn's
/// balanced regression with a penalised intercept, which keeps the logit of a class with no samples finite.
LinearLayer fitLogistic(const LogisticProblem& problem, double c, const Job& job = {});

}  // namespace beliefscope
