#pragma once

#include <cmath>

#include "core/base/outputs.h"
#include "core/inference/passes.h"
#include "core/io/images/preprocessing.h"
#include "core/study/settings.h"

namespace beliefscope {

inline constexpr int kSavedFitVersion = 3;

/// What a fit file holds besides the reference set's outputs. Opening the file fits the method again from those.
struct SavedFit {
    Settings settings;
    std::uint64_t seed = 0;
    std::optional<double> threshold;
    // These three describe the model that the fit was made for.
    std::string fingerprint;
    Preprocessing preprocessing;
    std::optional<EvidencePrior> prior;
    /// For a method that runs further passes: the passes, and their summary for each reference sample.
    Passes passes;
    Matrix<float> summaries;
    /// The uncertainties of the first few reference samples. They show whether the fit comes out the same again.
    std::vector<double> check;
    /// This many samples at the end of the reference set are training samples.
    std::size_t trainingSamples = 0;
    /// See ModelOutputs::addedClasses.
    int addedClasses = 0;

    /// Returns whether a new fit's uncertainties match the saved ones. A few may differ, because rounding on another
    /// machine can change a sample's set.
    bool isReproducedBy(const std::vector<double>& uncertainty) const {
        std::size_t differing = 0;
        for (std::size_t i = 0; i < std::min(check.size(), uncertainty.size()); ++i)
            differing += std::abs(check[i] - uncertainty[i]) > 1e-4 * std::abs(check[i]) + 1e-9 ? 1 : 0;
        return differing <= check.size() / 16;
    }
};

}  // namespace beliefscope
