#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <torch/csrc/jit/api/module.h>
#include <torch/csrc/jit/ir/ir.h>

#include <set>

namespace beliefscope {

bool isKind(const torch::jit::Node* node, std::string_view name);
/// The result is undefined unless the value is a constant tensor.
at::Tensor constantTensor(const torch::jit::Value* value);

/// Makes every device that the module's code names be `device`. Tracing fixes the device that it ran on wherever a
/// model makes a tensor, as Swin does for its attention masks. Call it before freezing, which computes such tensors.
void placeOn(const torch::jit::Module& module, const at::Device& device);

// The rest work on frozen graphs.

/// Deletes dropout that is off, and folds batch normalisation into the layer before it. Unlike LibTorch's own list of
/// passes, it does not join linear layers that read the same features, which would hide a model's last layer on a GPU.
void foldLayers(std::shared_ptr<torch::jit::Graph>& graph);
/// Turns off TF32 in traced convolutions. Each has its own switch, which overrides the global one.
void forbidTf32(torch::jit::Block& block);

bool hasDropoutRate(const torch::jit::Node* node);
/// Returns nodes such as aten::dropout_ and aten::feature_dropout. Alpha dropout is left out: it does more than mask.
std::vector<torch::jit::Node*> dropoutsOf(torch::jit::Graph& graph);
/// Turns a dropout node on, with one mask for all the samples of a batch.
void turnOnWithOneMask(torch::jit::Node* dropout);

/// Rounds the weights to `half`. Call it after `foldLayers`, so that each is rounded once. The last layers stay as they
/// are, since a logit in bfloat16 would have two digits.
void halve(torch::jit::Graph& graph, at::ScalarType half, const std::set<const torch::jit::Node*>& lastLayers);
/// Makes a ReLU work in place where nothing else reads its convolution or sum.
void rectifyInPlace(torch::jit::Graph& graph);

/// Freezing deletes the methods that it inlines, but their nodes still point to them. LibTorch would then crash while
/// it describes an error.
void forgetCallStacks(torch::jit::Function& method);

}  // namespace beliefscope
