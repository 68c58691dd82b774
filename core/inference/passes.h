#pragma once

#include <cstdint>
#include <functional>
#include <tuple>

#include "core/base/matrix.h"

namespace beliefscope {

/// Describes the extra runs of each sample through a network that some methods need.
struct Passes {
    enum class Kind {
        None,
        Dropout,    ///< `count` runs with the model's dropout on
        Augmented,  ///< `count` runs: the image itself, and shifted or mirrored copies
        Perturbed,  ///< one run, on the image moved by `step` toward more confidence at `temperature`
        Ensemble,   ///< one run through each model of the study
        Patches,    ///< one run, whose patches are compared with the reference set's
    };

    Kind kind = Kind::None;
    int count = 1;
    bool mirrors = false;
    double temperature = 1;
    double step = 0;
    std::uint64_t seed = 0;
    /// For patches, it returns the summary of some inputs, with the score in its last column. `seed` identifies it.
    std::function<Matrix<float>(const Matrix<float>&)> summarise;

    bool operator==(const Passes& other) const { return settings() == other.settings(); }
    std::tuple<Kind, int, bool, double, double, std::uint64_t> settings() const {
        return {kind, count, mirrors, temperature, step, seed};
    }
};

/// Keeps running means over the passes of some samples, so that memory does not grow with the number of passes.
class PassTally {
public:
    /// Adds one pass. Every call must have the same samples in the same order.
    void add(const Matrix<float>& logits, double temperature = 1);

    /// Returns a row for each sample: the K mean probabilities, their entropy, and the mutual information. The mutual
    /// information is that entropy minus the mean entropy of the single passes.
    Matrix<float> summary() const;
    static constexpr std::size_t kExtraColumns = 2;

private:
    double passes_ = 0;
    Matrix<double> probabilities_;
    std::vector<double> entropies_;
};

}  // namespace beliefscope
