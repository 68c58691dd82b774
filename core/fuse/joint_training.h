#pragma once

#include <memory>

#include "core/fuse/conjunction.h"
#include "core/methods/prototype_learner.h"

namespace beliefscope {

/// One source of a fusion that is trained end to end.
struct Trainee {
    /// It is null for a source that is held fixed.
    std::shared_ptr<MassLearner> learner;
    /// The masses of a fixed source for the examples.
    Matrix<double> held;
};

/// Returns the mean of −log BetP(truth) of the fused masses, where a truth is a set of fine classes. Its parameters are
/// those of all the learners in turn. It must not outlive its arguments.
Cost jointCost(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
               const std::vector<ClassSet>& truths);

/// Lowers that cost, with a penalty on moving from the start. Returns each learner's parameters.
std::vector<std::vector<double>> trainJointly(const Conjunction& conjunction, const std::vector<Trainee>& trainees,
                                              const std::vector<ClassSet>& truths, const Job& job,
                                              const std::string& stage);

}  // namespace beliefscope
