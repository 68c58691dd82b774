#include "core/network/mlp.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <c10/util/ScopeExit.h>
#include <torch/csrc/jit/api/module.h>
#include <torch/optim/adam.h>

#include <sstream>

#include "core/network/network_thread.h"

namespace beliefscope {
namespace {

at::Tensor toTensor(const Matrix<float>& matrix) {
    return at::tensor(matrix.values()).reshape({static_cast<std::int64_t>(matrix.rows()), -1});
}

at::Tensor centreLoss(const at::Tensor& features, const at::Tensor& labels, const at::Tensor& centres) {
    const at::Tensor distances = (features.unsqueeze(1) - centres.unsqueeze(0)).square().sum(2);
    const at::Tensor own = distances.gather(1, labels.unsqueeze(1)).squeeze(1);
    return (0.5 * own / (distances.sum(1) - own + 1)).mean();
}

/// Draws from the range that torch.nn.Linear starts in.
at::Tensor initialValues(at::IntArrayRef shape, int inputs, const at::Generator& random) {
    const double bound = 1 / std::sqrt(inputs);
    return at::empty(shape).uniform_(-bound, bound, random).requires_grad_();
}

/// A jit::Module, since a torch::nn module saved from C++ has no forward and would not open as a model.
torch::jit::Module buildMlp(const std::vector<int>& widths, const at::Generator& random) {
    torch::jit::Module module("__torch__.Mlp");
    module.register_attribute("training", c10::BoolType::get(), true);
    std::ostringstream source;
    source << "def forward(self, x):\n";
    const std::size_t layers = widths.size() - 1;
    for (std::size_t i = 0; i < layers; ++i) {
        const std::string number = std::to_string(i);
        module.register_parameter("w" + number, initialValues({widths[i + 1], widths[i]}, widths[i], random), false);
        module.register_parameter("b" + number, initialValues({widths[i + 1]}, widths[i], random), false);
        source << (i + 1 < layers ? "    x" : "    logits") << " = torch.linear(x, self.w" << i << ", self.b" << i
               << ")\n";
        if (i + 2 < layers) source << "    x = torch.relu(x)\n";
    }
    source << "    return logits, x\n";
    module.define(source.str());
    return module;
}

std::string train(const at::Tensor& inputs, const at::Tensor& labels, int classCount, const MlpOptions& options,
                  const Job& job) {
    std::vector<int> widths = options.hiddenWidths;
    widths.insert(widths.begin(), static_cast<int>(inputs.size(1)));
    const int featureCount = widths.back();
    widths.push_back(classCount);
    const at::Generator random = at::detail::createCPUGenerator(options.seed);
    torch::jit::Module module = buildMlp(widths, random);

    const at::Tensor centres = at::randn({classCount, featureCount}, random).requires_grad_();
    std::vector<at::Tensor> parameters{centres};
    for (const at::Tensor& parameter : module.parameters()) parameters.push_back(parameter);
    torch::optim::Adam optimiser(parameters, options.learningRate);
    for (int step = 0; step < options.steps; ++step) {
        job.report({"Training the network", static_cast<std::size_t>(step), static_cast<std::size_t>(options.steps)});
        optimiser.zero_grad();
        const auto outputs = module.forward({inputs}).toTuple();
        at::Tensor loss = at::cross_entropy_loss(outputs->elements()[0].toTensor(), labels);
        if (options.loss == Loss::ContrastiveCenter) {
            loss = loss + centreLoss(outputs->elements()[1].toTensor(), labels, centres);
        }
        loss.backward();
        optimiser.step();
    }
    std::ostringstream content;
    module.save(content);
    return content.str();
}

}  // namespace

std::string trainMlp(const Matrix<float>& inputs, const std::vector<int>& labels, int classCount,
                     const MlpOptions& options, const Job& job) {
    std::string content;
    onNetworkThread([&] {
        // One thread is the fastest for so small a network, and a seed's result then does not depend on the cores.
        const auto restore = c10::make_scope_exit([threads = at::get_num_threads()] { at::set_num_threads(threads); });
        at::set_num_threads(1);
        const torch::jit::GraphOptimizerEnabledGuard optimiser(false);
        content = train(toTensor(inputs), at::tensor(labels).to(at::kLong), classCount, options, job);
    });
    return content;
}

double contrastiveCenterLoss(const Matrix<float>& features, const std::vector<int>& labels,
                             const Matrix<float>& centres) {
    double loss = 0;
    onNetworkThread([&] {
        loss = centreLoss(toTensor(features), at::tensor(labels).to(at::kLong), toTensor(centres)).item<double>();
    });
    return loss;
}

}  // namespace beliefscope
