#pragma once
// Private to core/inference/torch: it brings in LibTorch's headers.

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/runtime/graph_executor.h>

#include <optional>
#include <vector>

namespace beliefscope {

// Indices are into the result of TappedGraph::run.

/// The linear layer that gives an output's raw scores.
struct Tap {
    std::size_t input = 0;
    at::Tensor weights;  ///< classes × features; undefined where they are not constant
    at::Tensor bias;     ///< undefined where there is none
};

/// One tensor that a model returns, alone or inside tuples, lists and dictionaries.
struct ModelOutput {
    std::size_t index = 0;
    /// The same, before any closing softmax, sigmoid or reshaping.
    std::size_t raw = 0;
    std::string key;  ///< its dictionary key, if any
    /// Another output is computed from it through weights, as logits are from features.
    bool feedsLayer = false;
    /// It is computed from another output without weights, as a confidence is from logits.
    bool isDerived = false;
    std::optional<Tap> tap;
};

/// A model frozen, with its raw scores and the inputs of its last linear layers added to what it returns.
class TappedGraph {
public:
    /// With Dropout::On, all samples of a batch lose the same units, so that a sample's result depends on the seed
    /// alone, and not on its batch.
    enum class Dropout { Off, On };
    /// With `half`, the layers before the last take that type.
    explicit TappedGraph(torch::jit::Module module, Dropout dropout = Dropout::Off,
                         std::optional<at::ScalarType> half = {});

    const std::vector<ModelOutput>& outputs() const { return outputs_; }
    /// That of its weights, which its input must share.
    at::ScalarType scalarType() const { return scalarType_; }
    /// Tracing fixes the mode of dropout and batch normalisation, and eval() no longer changes it.
    bool isTraining() const;
    bool hasDropout() const { return hasDropout_; }
    std::vector<at::Tensor> run(const at::Tensor& input);
    /// A model that gives result `features` of this one to `head`.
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
