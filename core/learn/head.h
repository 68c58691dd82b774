#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "core/learn/perceptron.h"

namespace beliefscope {

/// What turns a model's own outputs into the logits of the user's classes. The model's classes come first, and the
/// learned ones follow. A backbone has no classes of its own, so all are learned.
struct Head {
    /// For each class that is kept, the model's own classes that were merged into it. Their probabilities are added.
    std::vector<std::vector<int>> kept;
    /// A learned class's logit is this layer's output for the features, plus the mean of the model's own logits.
    LinearLayer added;
    /// The one layer that gives the model's own logits and then the learned ones, if the model's last layer is known.
    std::optional<LinearLayer> layer;

    bool merges() const {
        return std::ranges::any_of(kept, [](const std::vector<int>& own) { return own.size() > 1; });
    }
    Matrix<float> logitsOf(const Outputs& own) const;
    /// Sets `layer` from the model's own last layer. A backbone's has no rows.
    void joinTo(const LinearLayer& own);
};

}  // namespace beliefscope
