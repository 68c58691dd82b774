#pragma once

// BeliefScope's calibrated belief, for a program that runs its own classifier. This is the package's one public header.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace beliefscope {

/// A model's outputs for ordinary samples that it was not trained on, a row for each. A few hundred will do.
struct ReferenceOutputs {
    std::size_t classCount = 0;
    std::span<const float> logits;
    /// The input of the last linear layer. It may be empty, though out-of-domain samples are found far better with it.
    std::span<const float> features;
    /// Class indices, or −1 for none. It may be empty; the temperature is then 1.
    std::span<const int> labels;
};

/// A mass function on the nested sets of one sample's best classes.
struct NestedBelief {
    /// The classes, the best first.
    std::vector<int> ranking;
    /// masses[j] is that of the first j classes of the ranking, so masses[0] is that of "none of these". They sum to 1.
    std::vector<double> masses;
    /// The set of largest mass: no class for an unknown sample, one for a sure one, or several.
    std::vector<int> decision;
    /// By class: the calibrated softmax.
    std::vector<double> probabilities;
    /// Larger for a sample that is less like the reference set.
    double novelty = 0;
};

/// Many threads may use one at once.
class __attribute__((visibility("default"))) CalibratedBelief {
public:
    /// On average, at most the share `alpha` of ordinary samples gets any mass on "none of these". Throws
    /// std::invalid_argument for arrays that do not fit each other, or values that are not finite.
    explicit CalibratedBelief(const ReferenceOutputs& reference, double alpha = 0.05, std::uint64_t seed = 0);

    /// Of one sample, whose rows are as long as the reference set's. Throws std::invalid_argument.
    NestedBelief judge(std::span<const float> logits, std::span<const float> features = {}) const;

private:
    struct Fit;
    std::shared_ptr<const Fit> fit_;
};

}  // namespace beliefscope
