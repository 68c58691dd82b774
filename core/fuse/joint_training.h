#pragma once

#include <memory>

#include "core/fuse/conjunction.h"
#include "core/methods/prototype_learner.h"

namespace beliefscope {

/// One source of a fusion that is to be trained through it.
struct Trainee {
    /// Null for a source that is held as it is.
    std::shared_ptr<MassLearner> learner;
    /// Then its masses for the examples.
    Matrix<double> held;
};

/// The mean of −log BetP(truth) of the fused masses, where a truth is a set of fine classes. Its parameters are all the
/// learners' in turn. It must not outlive its arguments.
Cost jointCost(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
               const std::vector<ClassSet>& truths);

/// Lowers that cost, with a pull back to where they started. Returns each learner's parameters.
std::vector<std::vector<double>> trainJointly(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
                                              const std::vector<ClassSet>& truths, const Job& job,
                                              const std::string& stage);

}  // namespace beliefscope
