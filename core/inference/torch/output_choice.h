#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include "core/inference/classifier.h"
#include "core/inference/torch/tapped_graph.h"

namespace beliefscope {

/// Thrown when several of a model's outputs could be the logits. The model did run, so there is no point in trying
/// another input shape.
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
    /// Chooses from the `results` of a trial batch. Throws std::runtime_error if no output can be the logits.
    OutputChoice(const std::vector<ModelOutput>& outputs, const std::vector<at::Tensor>& results, std::int64_t samples,
                 const ClassifierOptions& options);

    Outputs read(const std::vector<at::Tensor>& results, std::int64_t samples) const;
    /// Returns the logits as `read` does, but as a tensor that gradients can flow through.
    at::Tensor logitsIn(const std::vector<at::Tensor>& results, std::int64_t samples) const;
    std::optional<std::size_t> features() const { return features_; }
    const std::optional<LinearLayer>& lastLayer() const { return lastLayer_; }

    const std::vector<std::string>& choices() const { return choices_; }

private:
    ModelOutput chooseLogits(const std::vector<ModelOutput>& tables, const std::vector<at::Tensor>& results,
                             std::int64_t samples, const ClassifierOptions& options);

    std::vector<std::string> choices_;
    std::size_t logits_ = 0;
    std::optional<std::size_t> features_;
    ScoreForm form_ = ScoreForm::Logits;
    std::optional<LinearLayer> lastLayer_;
};

}  // namespace beliefscope
