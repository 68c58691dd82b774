#include "core/inference/torch/head_module.h"

#include <torch/script.h>

#include <limits>
#include <sstream>

#include "core/inference/torch/training.h"

namespace beliefscope {
namespace {

/// Returns a row for each class, which is 0 at the layer's outputs that belong to it and −∞ at the others.
at::Tensor membersOf(const Head& head) {
    const std::size_t outputs = head.layer.value().bias.size();
    const std::size_t added = head.added.bias.size();
    Matrix<float> members(head.kept.size() + added, outputs);
    std::fill_n(members.data(), members.values().size(), -std::numeric_limits<float>::infinity());
    for (std::size_t k = 0; k < head.kept.size(); ++k) {
        for (const int own : head.kept[k]) members(k, own) = 0;
    }
    for (std::size_t k = 0; k < added; ++k) members(head.kept.size() + k, outputs - added + k) = 0;
    return toTensor(members);
}

}  // namespace

std::string torchScriptOf(const Head& head) {
    std::ostringstream content;
    onNetworkThread([&] {
        torch::jit::Module module("__torch__.Head");
        module.register_attribute("training", c10::BoolType::get(), false);
        module.register_parameter("weight", toTensor(head.layer.value().weights), false);
        module.register_parameter("bias", at::tensor(head.layer.value().bias), false);
        std::string logits = "torch.linear(x, self.weight, self.bias)";
        if (head.merges()) {
            module.register_buffer("members", membersOf(head));
            logits = "torch.logsumexp(torch.unsqueeze(" + logits + ", 1) + self.members, [2])";
        }
        module.define("def forward(self, x):\n    return " + logits + ", x\n");
        module.save(content);
    });
    return content.str();
}

}  // namespace beliefscope
