#pragma once

// Helpers for the classifiers whose evidence comes from neighbours or prototypes.
#include "core/methods/method.h"

namespace beliefscope {

struct Examples {
    Rows rows;
    std::vector<int> classes;
    Matrix<float> features;
    /// The factor by which each feature is multiplied.
    std::vector<double> scales;
};

/// Returns up to `most` of the labelled rows. If no row has a label, it draws from all rows and uses the model's top
/// class as the label.
Examples examplesOf(const FitInput& input, std::size_t most);

const Parameter& scaleParameter();

/// Returns a blank assessment for `setFromWeights` to fill. Its focal sets are the single classes and Ω.
Assessment blankOverClassesAndAll(std::size_t samples, int classCount);
/// Sets one sample's masses, conflict and novelty from its weights of evidence. The novelty is log m(Ω).
/// `logUncommitted` is Σ log(1 − s) over the supports s of the pieces of evidence.
void setFromWeights(Assessment& result, std::size_t sample, std::span<const double> weights, double logUncommitted);

/// Returns the worked steps for one sample: `first`, filled with its strongest neighbours or prototypes, and then their
/// combination by Dempster's rule.
std::vector<WorkedStep> workedStepsOfEvidence(const FittedMethod& method, const Outputs& sample,
                                              const std::vector<std::string>& classNames, WorkedStep first);
/// Returns lines of text for the first sample's six largest masses and its conflict.
std::vector<std::string> linesOfMasses(const Assessment& assessment, const std::vector<std::string>& classNames);

}  // namespace beliefscope
