#include "core/inference/torch/autoencoder.h"

#include <ATen/CPUGeneratorImpl.h>
#include <torch/optim/adam.h>

#include "core/inference/torch/training.h"

namespace beliefscope {
namespace {

constexpr int kSteps = 2000;
/// Between these, an image that is being inspected gets its turn on the network thread.
constexpr int kStepsInTurn = 25;
constexpr std::int64_t kBatch = 256;
constexpr double kPeakRate = 0.01;
/// Noise on the code makes neighbouring points decode alike, and its square's weight keeps the plane compact.
constexpr double kCodeNoise = 0.03;
constexpr double kCodeWeight = 0.01;

class Training {
public:
    Training(const Matrix<float>& features, const Matrix<float>& probabilities, const LinearLayer& classifier,
             std::uint64_t seed)
        : random_(at::detail::createCPUGenerator(seed)),
          features_(toTensor(features)),
          probabilities_(toTensor(probabilities)),
          weights_(toTensor(classifier.weights)),
          bias_(at::tensor(classifier.bias)),
          encoder_({features_.size(1), 128, 64, 2}, random_),
          decoder_({2, 64, 128, features_.size(1)}, random_),
          optimiser_(parameters()) {}

    void step(int number) {
        optimiser_.param_groups().front().options().set_lr(kPeakRate * oneCycle(1.0 * number / kSteps));
        optimiser_.zero_grad();
        lossOn(at::randint(features_.size(0), {std::min(kBatch, features_.size(0))}, random_, at::kLong)).backward();
        optimiser_.step();
    }

    Autoencoder result(const LinearLayer& classifier) const {
        const at::Tensor codes = encoder_(features_, at::silu).contiguous();
        const auto* values = codes.const_data_ptr<float>();
        return {{decoder_.copy(), classifier, Activation::Silu},
                Matrix<float>(codes.size(0), 2, {values, values + codes.numel()})};
    }

private:
    std::vector<at::Tensor> parameters() const {
        std::vector<at::Tensor> all;
        encoder_.addParametersTo(all);
        decoder_.addParametersTo(all);
        return all;
    }

    /// Cross-entropy stands in for the KL divergence, from which it differs by a constant.
    at::Tensor lossOn(const at::Tensor& batch) const {
        const at::Tensor features = features_.index_select(0, batch);
        const at::Tensor codes = encoder_(features, at::silu);
        const at::Tensor decoded = decoder_(codes + kCodeNoise * at::randn(codes.sizes(), random_), at::silu);
        return at::mse_loss(decoded, features) +
               at::cross_entropy_loss(at::linear(decoded, weights_, bias_), probabilities_.index_select(0, batch)) +
               kCodeWeight * codes.square().sum(1).mean();
    }

    at::Generator random_;
    at::Tensor features_;
    at::Tensor probabilities_;
    at::Tensor weights_;
    at::Tensor bias_;
    TrainedStack encoder_;
    TrainedStack decoder_;
    torch::optim::Adam optimiser_;
};

}  // namespace

Autoencoder trainAutoencoder(const Matrix<float>& features, const Matrix<float>& probabilities,
                             const LinearLayer& classifier, std::uint64_t seed, const Job& job) {
    std::optional<Training> started;
    onOneCore([&] { started.emplace(features, probabilities, classifier, seed); });
    Training& training = started.value();
    for (int first = 0; first < kSteps; first += kStepsInTurn) {
        job.report({"Learning the map", static_cast<std::size_t>(first), kSteps});
        onOneCore([&] {
            for (int step = first; step < first + kStepsInTurn; ++step) training.step(step);
        });
    }
    Autoencoder trained;
    onOneCore([&] { trained = training.result(classifier); });
    return trained;
}

}  // namespace beliefscope
