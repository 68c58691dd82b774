#pragma once
// Private to core/inference/torch: it brings in LibTorch's headers.

#include "core/inference/torch/network.h"
#include "core/inference/torch/tapped_graph.h"

namespace beliefscope {

/// The model ran, so no other input would help.
class AmbiguousOutputs : public std::runtime_error {
public:
    AmbiguousOutputs(const std::string& cause, std::vector<std::string> outputs)
        : std::runtime_error(cause), choices(std::move(outputs)) {}

    std::vector<std::string> choices;
};

/// Which of a TappedGraph's results are the logits and the features.
class OutputChoice {
public:
    OutputChoice() = default;
    /// Chooses by `results`, those of a trial batch. Throws std::runtime_error where none will do.
    OutputChoice(const std::vector<ModelOutput>& outputs, const std::vector<at::Tensor>& results, std::int64_t samples,
                 const NetworkOptions& options);

    Outputs read(const std::vector<at::Tensor>& results, std::int64_t samples) const;
    /// As `read` gives them, but still in the graph of gradients.
    at::Tensor logitsIn(const std::vector<at::Tensor>& results, std::int64_t samples) const;
    std::optional<std::size_t> features() const { return features_; }
    const std::optional<LinearLayer>& lastLayer() const { return lastLayer_; }

    const std::vector<std::string>& choices() const { return choices_; }

private:
    ModelOutput chooseLogits(const std::vector<ModelOutput>& tables, const std::vector<at::Tensor>& results,
                             std::int64_t samples, const NetworkOptions& options);

    std::vector<std::string> choices_;
    std::size_t logits_ = 0;
    std::optional<std::size_t> features_;
    ScoreForm form_ = ScoreForm::Logits;
    std::optional<LinearLayer> lastLayer_;
};

}  // namespace beliefscope
