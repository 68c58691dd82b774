#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/runtime/graph_executor.h>

#include <optional>
#include <vector>

#include "core/inference/output_choice.h"
#include "core/inference/places.h"

namespace beliefscope {

/// A frozen model whose graph also returns its raw scores and the inputs of its last linear layers.
class TappedGraph {
public:
    /// With Dropout::On, all samples of a batch share one dropout mask. A sample's result then depends only on the
    /// seed, and not on the rest of its batch.
    enum class Dropout { Off, On };
    /// `module` must have been loaded onto `device`. If `half` is given, all layers but the last run in that type.
    TappedGraph(torch::jit::Module module, const at::Device& device, Dropout dropout = Dropout::Off,
                std::optional<at::ScalarType> half = {});

    const std::vector<ModelOutput>& outputs() const { return outputs_; }
    /// Returns the type of the model's weights. The input must have the same type.
    at::ScalarType scalarType() const { return scalarType_; }
    /// Returns whether the model was traced in training mode. Tracing fixes the mode of dropout and batch
    /// normalisation, so eval() cannot change it afterwards.
    bool isTraining() const;
    bool hasDropout() const { return hasDropout_; }
    std::vector<at::Tensor> run(const at::Tensor& input);
    /// Returns the tensors on the way to the result at index `features`, with their shapes for this input.
    std::vector<InnerTensor> innerTensors(std::size_t features, const at::Tensor& input);
    /// Returns a graph whose results are the `wanted` ones of those tensors, and then the features.
    TappedGraph returningInner(std::size_t features, const Rows& wanted) const;

    /// Returns a new model that runs this one and passes its result at index `features` to `head`.
    torch::jit::Module under(const torch::jit::Module& head, std::size_t features) const;
    /// Returns a new model that takes N×C×H×W floats, and returns a tuple of just these results.
    torch::jit::Module returning(const Rows& results, bool takesChannelsLast) const;

private:
    /// Returns a copy of the graph that computes just these of its results.
    std::shared_ptr<torch::jit::Graph> graphOf(const Rows& results) const;
    /// Returns a module whose method `results` returns a tuple of these. It has no `forward` yet.
    torch::jit::Module moduleOf(const Rows& results, const std::string& name) const;
    TappedGraph running(const std::shared_ptr<torch::jit::Graph>& graph) const;

    torch::jit::Module frozen_;
    std::shared_ptr<torch::jit::Graph> graph_;
    torch::jit::GraphExecutor executor_;
    bool hasDropout_ = false;
    std::vector<ModelOutput> outputs_;
    at::ScalarType scalarType_ = at::kFloat;
};

}  // namespace beliefscope
