#pragma once

// A fit that BeliefScope saved, with its thresholds, for a program that runs the same classifier.
#include <filesystem>
#include <optional>
#include <string>

#include "calibrated_belief.h"

namespace beliefscope {

/// What BeliefScope says of one sample under a saved fit.
struct Ruling {
    /// Its decision is made by the fit's own rule.
    NestedBelief belief;
    /// Whether the sample is above the fit's threshold. It is never true if the fit has none.
    bool isRejected = false;
    /// Whether the sample may ship. It is empty unless the fit has pass classes.
    std::optional<bool> passes;
};

/// A file that --save-fit or the Model menu wrote. Many threads may use one object at once.
class __attribute__((visibility("default"))) LoadedFit {
public:
    /// Throws std::runtime_error if the file cannot be read, if its method is not calibrated belief, or if the fit does
    /// not come out as it did when it was saved.
    explicit LoadedFit(const std::filesystem::path& file);

    /// The name of each logit's class.
    const std::vector<std::string>& classes() const;
    /// The number of features that `judge` takes. It is 0 if the fit was made without any.
    std::size_t featureCount() const;

    /// Throws std::invalid_argument unless the sample has a logit for each class and `featureCount` features, all of
    /// them finite.
    Ruling judge(std::span<const float> logits, std::span<const float> features = {}) const;

private:
    struct Fit;
    std::shared_ptr<const Fit> fit_;
};

}  // namespace beliefscope
