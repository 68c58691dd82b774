#pragma once

// What the classifiers share whose evidence comes from neighbours or prototypes.
#include "core/methods/method.h"

namespace beliefscope {

struct Examples {
    Rows rows;
    std::vector<int> classes;
    Matrix<float> features;
    /// What each feature is multiplied by.
    std::vector<double> scales;
};

/// Up to `most` of the labelled rows or, where none has a label, of all with the model's top class.
Examples examplesOf(const FitInput& input, std::size_t most);

const Parameter& scaleParameter();

/// Room for masses on the single classes and Ω. Its novelty is log m(Ω).
Assessment blankOverClassesAndAll(std::size_t samples, int classCount);
/// `logSilence` is Σ log(1 − s) over the pieces of evidence.
void setFromWeights(Assessment& result, std::size_t sample, std::span<const double> weights, double logSilence);

/// From the witnesses of one sample to its masses.
std::vector<WorkedStep> workingOfWitnesses(const FittedMethod& method, const Outputs& sample,
                                           const std::vector<std::string>& classNames, WorkedStep first);
/// The masses of the first sample that are worth a line.
std::vector<std::string> linesOfMasses(const Assessment& assessment, const std::vector<std::string>& classNames);

}  // namespace beliefscope
