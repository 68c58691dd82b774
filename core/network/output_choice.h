#pragma once
// Private to core/network: it brings in LibTorch's headers.

#include "core/base/outputs.h"
#include "core/network/tapped_graph.h"

namespace beliefscope {

/// The model ran, so no other input would help.
class AmbiguousOutputs : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Which of a TappedGraph's results are the logits and the features.
class OutputChoice {
public:
    OutputChoice() = default;
    /// Chooses by `results`, those of a trial batch. Throws std::runtime_error where none will do.
    OutputChoice(const std::vector<ModelOutput>& outputs, const std::vector<at::Tensor>& results, std::int64_t samples,
                 int expectedClasses);

    Outputs read(const std::vector<at::Tensor>& results, std::int64_t samples) const;
    const std::optional<LinearLayer>& lastLayer() const { return lastLayer_; }

private:
    std::size_t logits_ = 0;
    std::optional<std::size_t> features_;
    ScoreForm form_ = ScoreForm::Logits;
    std::optional<LinearLayer> lastLayer_;
};

}  // namespace beliefscope
