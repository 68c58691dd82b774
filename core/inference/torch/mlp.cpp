#include "core/inference/torch/mlp.h"

#include <ATen/CPUGeneratorImpl.h>
#include <torch/csrc/jit/api/module.h>
#include <torch/optim/adam.h>

#include <sstream>

#include "core/inference/torch/objective.h"
#include "core/inference/torch/training.h"

namespace beliefscope {
namespace {

std::vector<std::int64_t> widthsOf(int inputCount, const MlpOptions& options) {
    std::vector<std::int64_t> widths{inputCount};
    widths.insert(widths.end(), options.hiddenWidths.begin(), options.hiddenWidths.end());
    return widths;
}

/// A jit::Module, since a torch::nn module saved from C++ has no forward and would not open as a model.
torch::jit::Module scripted(const std::vector<TrainedLayer>& layers) {
    torch::jit::Module module("__torch__.Mlp");
    module.register_attribute("training", c10::BoolType::get(), true);
    std::ostringstream source;
    source << "def forward(self, x):\n";
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const std::string number = std::to_string(i);
        module.register_parameter("w" + number, layers[i].weights, false);
        module.register_parameter("b" + number, layers[i].bias, false);
        source << (i + 1 < layers.size() ? "    x" : "    logits") << " = torch.linear(x, self.w" << i << ", self.b"
               << i << ")\n";
        if (i + 2 < layers.size()) source << "    x = torch.relu(x)\n";
    }
    source << "    return logits, x\n";
    module.define(source.str());
    return module;
}

}  // namespace

struct MlpTrainer::State {
    State(int inputCount, int classCount, const MlpOptions& options, const at::Generator& random)
        : loss(options.loss),
          hidden(widthsOf(inputCount, options), random),
          last(options.hiddenWidths.back(), classCount, random),
          centres(at::randn({classCount, options.hiddenWidths.back()}, random).requires_grad_()),
          optimiser(parameters(), options.learningRate) {}

    std::vector<at::Tensor> parameters() const {
        std::vector<at::Tensor> all{centres, last.weights, last.bias};
        hidden.addParametersTo(all);
        return all;
    }

    StepLoss step(const at::Tensor& inputs, const at::Tensor& labels) {
        optimiser.zero_grad();
        const at::Tensor features = hidden(inputs, at::relu);
        const at::Tensor entropy = at::cross_entropy_loss(at::linear(features, last.weights, last.bias), labels);
        const at::Tensor centre =
            loss == Loss::ContrastiveCenter ? centreLoss(features, labels, centres) : at::zeros({});
        (entropy + centre).backward();
        optimiser.step();
        return {entropy.item<float>(), centre.item<float>()};
    }

    Loss loss;
    TrainedStack hidden;
    TrainedLayer last;
    at::Tensor centres;
    torch::optim::Adam optimiser;
};

MlpTrainer::MlpTrainer(int inputCount, int classCount, const MlpOptions& options) {
    onOneCore([&] {
        state_ = std::make_unique<State>(inputCount, classCount, options, at::detail::createCPUGenerator(options.seed));
    });
}

MlpTrainer::~MlpTrainer() = default;

std::vector<StepLoss> MlpTrainer::train(const Matrix<float>& inputs, const std::vector<int>& labels, int steps,
                                        const Job& job) {
    std::vector<StepLoss> losses;
    onOneCore([&] {
        const at::Tensor inputTensor = toTensor(inputs);
        const at::Tensor labelTensor = at::tensor(labels).to(at::kLong);
        for (int step = 0; step < steps; ++step) {
            job.report({"Training the network", static_cast<std::size_t>(step), static_cast<std::size_t>(steps)});
            losses.push_back(state_->step(inputTensor, labelTensor));
        }
    });
    return losses;
}

Perceptron MlpTrainer::network() const {
    return {state_->hidden.copy(), state_->last.copy()};
}

std::string MlpTrainer::torchScript() const {
    std::vector<TrainedLayer> layers = state_->hidden.layers;
    layers.push_back(state_->last);
    std::ostringstream content;
    onNetworkThread([&] { scripted(layers).save(content); });
    return content.str();
}

}  // namespace beliefscope
