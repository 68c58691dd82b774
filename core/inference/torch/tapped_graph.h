#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/runtime/graph_executor.h>

#include <optional>
#include <vector>

namespace beliefscope {

// All indices in this file refer to the list of tensors that TappedGraph::run returns.

/// The linear layer that gives an output's raw scores.
struct Tap {
    std::size_t input = 0;
    at::Tensor weights;  ///< classes × features; undefined if they are not constant
    at::Tensor bias;     ///< undefined if the layer has none
};

/// One tensor that a model returns, alone or inside tuples, lists and dictionaries.
struct ModelOutput {
    std::size_t index = 0;
    /// The index of the same output before any final softmax, sigmoid or reshaping.
    std::size_t raw = 0;
    std::string key;  ///< its dictionary key, if any
    /// Whether another output is computed from this one through weights, as logits are from features.
    bool feedsLayer = false;
    /// Whether this output is computed from another one without weights, as a confidence is from logits.
    bool isDerived = false;
    std::optional<Tap> tap;
};

/// A frozen model whose graph also returns its raw scores and the inputs of its last linear layers.
class TappedGraph {
public:
    /// With Dropout::On, all samples of a batch share one dropout mask. A sample's result then depends only on the
    /// seed, and not on the rest of its batch.
    enum class Dropout { Off, On };
    /// If `half` is given, all layers but the last run in that half-precision type.
    explicit TappedGraph(torch::jit::Module module, Dropout dropout = Dropout::Off,
                         std::optional<at::ScalarType> half = {});

    const std::vector<ModelOutput>& outputs() const { return outputs_; }
    /// Returns the type of the model's weights. The input must have the same type.
    at::ScalarType scalarType() const { return scalarType_; }
    /// Returns whether the model was traced in training mode. Tracing fixes the mode of dropout and batch
    /// normalisation, so eval() cannot change it afterwards.
    bool isTraining() const;
    bool hasDropout() const { return hasDropout_; }
    std::vector<at::Tensor> run(const at::Tensor& input);
    /// Returns a new model that runs this one and passes its result at index `features` to `head`.
    torch::jit::Module under(const torch::jit::Module& head, std::size_t features) const;

private:
    torch::jit::Module frozen_;
    std::shared_ptr<torch::jit::Graph> graph_;
    torch::jit::GraphExecutor executor_;
    bool hasDropout_ = false;
    std::vector<ModelOutput> outputs_;
    at::ScalarType scalarType_ = at::kFloat;
};

}  // namespace beliefscope
