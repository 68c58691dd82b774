#include "core/inference/torch/tensor_accelerator.h"

#include <ATen/core/Tensor.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/silu.h>
#include <c10/core/InferenceMode.h>

#include <mutex>

#include "core/base/error.h"
#include "core/inference/torch/failure.h"
#include "core/inference/torch/gpu.h"

namespace beliefscope {
namespace {

/// 128 MB of bell heights at a time.
constexpr std::int64_t kMostHeights = std::int64_t{1} << 25;

at::Tensor sent(const Matrix<float>& values, const at::Device& device) {
    const std::array shape{static_cast<std::int64_t>(values.rows()), static_cast<std::int64_t>(values.columns())};
    return at::from_blob(const_cast<float*>(values.data()), shape).to(device, at::kFloat, false, true);
}

Matrix<float> fetched(const at::Tensor& values) {
    const at::Tensor here = values.cpu().contiguous();
    const float* first = here.const_data_ptr<float>();
    return {
        static_cast<std::size_t>(here.size(0)), static_cast<std::size_t>(here.size(1)), {first, first + here.numel()}};
}

/// Runs one piece of work at a time, so that the memory needed does not grow with the threads. After a failure that is
/// not for lack of memory, it runs no more.
class Attempts {
public:
    template <class Work>
    auto run(const Work& work) -> std::optional<decltype(work())> {
        const std::scoped_lock lock(turn_);
        if (hasFailed_) return std::nullopt;
        const c10::InferenceMode inference;
        try {
            return work();
        } catch (const std::exception& error) {
            failure_ = causeOf(error);
            hasFailed_ = !isOutOfMemory(error);
            return std::nullopt;
        }
    }

    std::string failure() const { return hasFailed_ ? failure_ : ""; }

private:
    std::mutex turn_;
    std::string failure_;  ///< it no longer changes once `hasFailed_` is set
    std::atomic<bool> hasFailed_ = false;
};

class HeldPerceptron {
public:
    HeldPerceptron(const Perceptron& network, const at::Device& device)
        : activation_(network.activation), last_(layerOn(network.last, device)) {
        for (const LinearLayer& layer : network.hidden) hidden_.push_back(layerOn(layer, device));
    }

    Outputs operator()(const Matrix<float>& inputs) const {
        at::Tensor units = sent(inputs, last_.bias.device());
        for (const Layer& layer : hidden_) {
            units = at::linear(units, layer.weights, layer.bias);
            if (&layer != &hidden_.back()) units = activation_ == Activation::Relu ? units.relu() : at::silu(units);
        }
        return {fetched(at::linear(units, last_.weights, last_.bias)), fetched(units)};
    }

private:
    struct Layer {
        at::Tensor weights;
        at::Tensor bias;
    };

    static Layer layerOn(const LinearLayer& layer, const at::Device& device) {
        return {sent(layer.weights, device), sent({1, layer.bias.size(), layer.bias}, device).flatten()};
    }

    Activation activation_;
    std::vector<Layer> hidden_;
    Layer last_;
};

class HeldBells {
public:
    HeldBells(const BellTable& bells, const at::Device& device)
        : centre_(sent(bells.centre, device)),
          centreRest_(sent(bells.centreRest, device)),
          perHalfWidth_(sent(bells.perHalfWidth, device)),
          power_(sent(bells.power, device)),
          isAbsent_(power_.eq(0)) {}

    Matrix<float> operator()(const Matrix<float>& logits) const {
        std::vector<at::Tensor> sums;
        const std::int64_t atOnce = std::max<std::int64_t>(1, kMostHeights / power_.numel());
        for (const at::Tensor& some : sent(logits, power_.device()).split(atOnce)) {
            const at::Tensor spans = some.unsqueeze(1).sub(centre_).sub_(centreRest_).mul_(perHalfWidth_).abs_();
            sums.push_back(spans.pow_(power_).add_(1).reciprocal_().masked_fill_(isAbsent_, 0).sum(2));
        }
        return fetched(at::cat(sums));
    }

private:
    at::Tensor centre_;
    at::Tensor centreRest_;
    at::Tensor perHalfWidth_;
    at::Tensor power_;
    at::Tensor isAbsent_;
};

class TensorAccelerator : public Accelerator {
public:
    explicit TensorAccelerator(Device device) : device_(device.name()) {}

    Held<Outputs> hold(const Perceptron& network) const override { return held<HeldPerceptron, Outputs>(network); }
    Held<Matrix<float>> hold(const BellTable& bells) const override { return held<HeldBells, Matrix<float>>(bells); }

    std::optional<Matrix<float>> withSortedColumns(const Matrix<float>& values) const override {
        return attempts_->run([&] { return fetched(std::get<0>(sent(values, device_).sort(0))); });
    }

    std::string failure() const override { return attempts_->failure(); }

private:
    template <class Work, class Result, class Constants>
    Held<Result> held(const Constants& constants) const {
        auto work = attempts_->run([&] { return Work(constants, device_); });
        if (!work) return {};
        return [attempts = attempts_, work = std::move(*work)](const Matrix<float>& inputs) {
            return attempts->run([&] { return work(inputs); });
        };
    }

    at::Device device_;
    std::shared_ptr<Attempts> attempts_ = std::make_shared<Attempts>();
};

}  // namespace

std::shared_ptr<const Accelerator> acceleratorOn(Device device) {
    return std::make_shared<TensorAccelerator>(device);
}

std::shared_ptr<const Accelerator> gpuAccelerator(Device request) try {
    const Device device = chooseDevice(request);
    return device == kCpu ? nullptr : acceleratorOn(device);
} catch (const InputError&) {
    return nullptr;  // saved outputs open on any machine, whatever device their project names
}

}  // namespace beliefscope
