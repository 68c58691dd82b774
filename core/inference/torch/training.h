#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <c10/util/ScopeExit.h>

#include "core/base/outputs.h"
#include "core/base/rows.h"
#include "core/inference/torch/network_thread.h"

namespace beliefscope {

inline at::Tensor toTensor(const Matrix<float>& matrix) {
    return at::tensor(matrix.values()).reshape({static_cast<std::int64_t>(matrix.rows()), -1});
}

/// A linear layer that is being trained.
struct TrainedLayer {
    /// Initialises the weights from the same range as torch.nn.Linear.
    TrainedLayer(std::int64_t inputs, std::int64_t outputs, const at::Generator& random) {
        const double bound = 1 / std::sqrt(inputs);
        weights = at::empty({outputs, inputs}).uniform_(-bound, bound, random).requires_grad_();
        bias = at::empty({outputs}).uniform_(-bound, bound, random).requires_grad_();
    }

    LinearLayer copy() const {
        const auto values = [](const at::Tensor& tensor) {
            return std::vector(tensor.const_data_ptr<float>(), tensor.const_data_ptr<float>() + tensor.numel());
        };
        return {Matrix<float>(weights.size(0), weights.size(1), values(weights)), values(bias)};
    }

    at::Tensor weights;
    at::Tensor bias;
};

/// A stack of linear layers with the given widths.
struct TrainedStack {
    TrainedStack(const std::vector<std::int64_t>& widths, const at::Generator& random) {
        for (std::size_t i = 1; i < widths.size(); ++i) layers.emplace_back(widths[i - 1], widths[i], random);
    }

    /// Runs the stack. `activate` follows each layer but the last.
    at::Tensor operator()(at::Tensor units, at::Tensor (*activate)(const at::Tensor&)) const {
        for (const TrainedLayer& layer : layers) {
            units = at::linear(units, layer.weights, layer.bias);
            if (&layer != &layers.back()) units = activate(units);
        }
        return units;
    }

    void addParametersTo(std::vector<at::Tensor>& parameters) const {
        for (const TrainedLayer& layer : layers) parameters.insert(parameters.end(), {layer.weights, layer.bias});
    }

    std::vector<LinearLayer> copy() const {
        return collect<LinearLayer>(layers, [&](const TrainedLayer& layer) { return layer.copy(); });
    }

    std::vector<TrainedLayer> layers;
};

/// Runs `work` on the network thread, using one core. That is fastest for a small network, and it makes a seed's result
/// independent of the number of cores.
inline void onOneCore(const std::function<void()>& work) {
    onNetworkThread([&] {
        const auto restore = c10::make_scope_exit([threads = at::get_num_threads()] { at::set_num_threads(threads); });
        at::set_num_threads(1);
        work();
    });
}

}  // namespace beliefscope
