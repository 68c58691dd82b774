#pragma once

#include <compare>
#include <cstdint>

#include "core/base/matrix.h"

namespace beliefscope {

/// Further runs of each sample through a network, which some methods need.
struct Passes {
    enum class Kind {
        None,
        Dropout,    ///< `count` of them, with the model's dropout on
        Augmented,  ///< `count` of them: the image, and shifted or mirrored copies
        Perturbed,  ///< one, of the image moved by `step` toward more confidence at `temperature`
        Ensemble,   ///< one through each model of the study
    };

    Kind kind = Kind::None;
    int count = 1;
    bool mirrors = false;
    double temperature = 1;
    double step = 0;
    std::uint64_t seed = 0;

    auto operator<=>(const Passes&) const = default;
};

/// Sums up the passes of some samples, so that what is kept does not grow with their number.
class PassTally {
public:
    /// The same samples each time.
    void add(const Matrix<float>& logits, double temperature = 1);

    /// A row for each sample: the K mean probabilities, their entropy, and the mutual information, which is that
    /// entropy less the mean of the passes' own.
    Matrix<float> summary() const;
    static constexpr std::size_t kExtraColumns = 2;

private:
    double passes_ = 0;
    Matrix<double> probabilities_;
    std::vector<double> entropies_;
};

}  // namespace beliefscope
