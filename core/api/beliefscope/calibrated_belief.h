#pragma once

// BeliefScope's calibrated belief, for a program that runs its own classifier.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace beliefscope {

/// The reference set: a model's outputs for in-domain samples that it was not trained on, one row per sample. A few
/// hundred samples are enough.
struct ReferenceOutputs {
    std::size_t classCount = 0;
    std::span<const float> logits;
    /// The input of the last linear layer. It may be empty, though out-of-domain samples are found far better with it.
    std::span<const float> features;
    /// The class index of each sample, or −1 if it has no label. If this is empty, the temperature is 1.
    std::span<const int> labels;
};

/// A mass function on the nested sets of one sample's best classes.
struct NestedBelief {
    /// The classes, from most to least probable.
    std::vector<int> ranking;
    /// masses[j] is the mass of the first j classes of the ranking, so masses[0] is the mass of "none of these". The
    /// masses sum to 1.
    std::vector<double> masses;
    /// The set with the largest mass. It is empty for an unknown sample, has one class for a sure sample, and has
    /// several for an ambiguous one.
    std::vector<int> decision;
    /// The calibrated softmax probability of each class, by class index.
    std::vector<double> probabilities;
    /// The out-of-domain score. It is larger for a sample that is less like the reference set.
    double novelty = 0;
};

/// The calibrated belief method, fitted to a reference set. Many threads may use one object at once.
class __attribute__((visibility("default"))) CalibratedBelief {
public:
    /// Fits the method. On average, at most the share `alpha` of in-domain samples gets any mass on "none of these".
    /// Throws std::invalid_argument if the sizes of the arrays do not match, or if a value is not finite.
    explicit CalibratedBelief(const ReferenceOutputs& reference, double alpha = 0.05, std::uint64_t seed = 0);

    /// Returns the belief about one sample. Throws std::invalid_argument unless it has as many logits and features as a
    /// row of the reference set, all of them finite.
    NestedBelief judge(std::span<const float> logits, std::span<const float> features = {}) const;

private:
    struct Fit;
    std::shared_ptr<const Fit> fit_;
};

}  // namespace beliefscope
