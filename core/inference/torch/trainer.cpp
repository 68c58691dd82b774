#include "core/inference/torch/trainer.h"

#include <ATen/CPUGeneratorImpl.h>
#include <fmt/core.h>
#include <torch/csrc/jit/api/module.h>
#include <torch/optim/adam.h>

#include <sstream>

#include "core/inference/nvidia_driver.h"
#include "core/inference/torch/dropout_seed.h"
#include "core/inference/torch/failure.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/objective.h"
#include "core/inference/torch/training.h"
#include "core/learn/one_cycle.h"

namespace beliefscope {
namespace {

using Role = Blueprint::Tensor::Role;

constexpr std::size_t kBatchesInTurn = 4;
constexpr int kLeastBatchSize = 8;

TrainingOptions completed(TrainingOptions options, const NetworkShape& shape, std::size_t samples) {
    if (options.batchSize == 0) options.batchSize = samples < 5000 ? 32 : 128;
    const auto batches = static_cast<int>((samples + options.batchSize - 1) / options.batchSize);
    if (options.epochs == 0) options.epochs = std::clamp(1500 / batches, 10, 100);
    if (options.learningRate == 0) options.learningRate = shape.architecture == Architecture::ResNet ? 0.01 : 0.004;
    if (options.loss == Loss::Edl) options.baseRate = BaseRateStart::Uniform;
    if (options.loss == Loss::Edl) options.priorWeight = shape.classCount;
    if (options.priorWeight == 0) options.priorWeight = 4.0 * shape.classCount;
    options.device = chooseDevice(options.device);
    return options;
}

/// A jit::Module, since a torch::nn module saved from C++ has no forward and would not open as a model.
torch::jit::Module moduleOf(const Blueprint& blueprint,
                            const std::function<at::Tensor(const Blueprint::Tensor&)>& make) {
    torch::jit::Module module("__torch__.Trained");
    module.register_attribute("training", c10::BoolType::get(), false);
    for (const Blueprint::Tensor& tensor : blueprint.tensors)
        module.register_parameter(tensor.name, make(tensor), tensor.role != Role::Weight);
    module.define(blueprint.source);
    return module;
}

at::Tensor startOf(const Blueprint::Tensor& tensor, const at::Generator& random, const at::Device& device) {
    const at::Tensor start =
        at::tensor(tensor.values) + at::empty(tensor.shape).uniform_(-tensor.bound, tensor.bound, random);
    return start.to(device, tensor.role == Role::Indices ? at::kLong : at::kFloat)
        .requires_grad_(tensor.role == Role::Weight);
}

/// The weights average 1 over the samples.
std::vector<float> classWeightsOf(const std::vector<int>& labels, int classCount) {
    std::vector<float> weights(classCount);
    for (const int label : labels) ++weights[label];
    const auto present = static_cast<float>(classCount - std::ranges::count(weights, 0.F));
    for (float& weight : weights) weight = weight > 0 ? static_cast<float>(labels.size()) / (present * weight) : 1;
    return weights;
}

double countRight(const LossTensors& batch) {
    return batch.logits.argmax(1).eq(batch.labels).sum().item<double>();
}

}  // namespace

std::vector<double> startingBaseRate(BaseRateStart start, const std::vector<int>& labels, int classCount) {
    std::vector<double> rates(classCount, start == BaseRateStart::Uniform ? 1.0 / classCount : 0);
    if (start == BaseRateStart::Uniform) return rates;
    for (const int label : labels) rates[label] += 1.0 / static_cast<double>(labels.size());
    if (start == BaseRateStart::Frequency) return rates;
    const auto chosen =
        start == BaseRateStart::Commonest ? std::ranges::max_element(rates) : std::ranges::min_element(rates);
    std::ranges::fill(rates, 0);
    *chosen = 1;
    return rates;
}

class Trainer::State {
public:
    State(const NetworkShape& shape, const TrainingSet& set, const TrainingOptions& given, const at::Generator& random)
        : samples(set),
          options(given),
          input_(shape.input),
          device_(options.device.name()),
          blueprint_(blueprintOf(shape)),
          module_(moduleOf(blueprint_, [&](const auto& tensor) { return startOf(tensor, random, device_); })),
          centres_(at::randn({shape.classCount, blueprint_.featureCount}, random).to(device_).requires_grad_()),
          baseRates_(
              at::tensor(startingBaseRate(options.baseRate, set.labels, shape.classCount))
                  .to(device_, at::kFloat)
                  .repeat({static_cast<std::int64_t>(std::min<std::size_t>(options.batchSize, set.labels.size())), 1})),
          optimiser_(weights()) {
        if (options.weighsClasses) classWeights_ = at::tensor(classWeightsOf(set.labels, shape.classCount)).to(device_);
    }

    /// Adds to `sums`, by the sample.
    void step(std::span<const std::size_t> rows, double share, LossAndAccuracy& sums) {
        seedDropout(device_, options.seed * 1000003 + steps_++);
        optimiser_.param_groups().front().options().set_lr(options.learningRate * oneCycle(share));
        optimiser_.zero_grad();
        module_.train(true);
        const LossTensors batch = run(samples, rows, baseRates_.narrow(0, 0, std::ssize(rows)));
        const at::Tensor loss = lossOf(options.loss, batch);
        loss.backward();
        optimiser_.step();
        module_.train(false);
        const at::NoGradGuard noGradients;
        if (options.loss == Loss::Slue) batch.baseRates.copy_(expectedProbabilities(batch));
        sums.loss += loss.item<double>() * static_cast<double>(rows.size());
        sums.accuracy += countRight(batch);
    }

    void measure(const TrainingSet& set, const Rows& rows, LossAndAccuracy& sums) {
        const at::NoGradGuard noGradients;
        LossTensors batch = run(set, rows, baseRates_.mean(0, true));
        batch.epoch = options.epochs - 1;
        sums.loss += lossOf(options.loss, batch).item<double>() * static_cast<double>(rows.size());
        sums.accuracy += countRight(batch);
    }

    void appendLogits(const Matrix<float>& inputs, Matrix<float>& all) {
        const at::NoGradGuard noGradients;
        const at::Tensor logits = forward(inputs).first.cpu().contiguous();
        for (std::int64_t i = 0; i < logits.size(0); ++i)
            all.appendRow({logits[i].const_data_ptr<float>(), static_cast<std::size_t>(logits.size(1))});
    }

    std::vector<double> meanBaseRate() const {
        at::Tensor mean = baseRates_.to(at::kCPU, at::kDouble).mean(0);
        mean /= mean.sum();
        return {mean.const_data_ptr<double>(), mean.const_data_ptr<double>() + mean.numel()};
    }

    PrototypeLayer prototypes() {
        const at::NoGradGuard noGradients;
        const auto parts = module_.run_method("prototypes").toTuple();
        const auto values = [&](std::size_t part) {
            const at::Tensor tensor = parts->elements()[part].toTensor().to(at::kCPU, at::kDouble).contiguous();
            return std::vector(tensor.const_data_ptr<double>(), tensor.const_data_ptr<double>() + tensor.numel());
        };
        const std::vector<double> strengths = values(1);
        const std::vector<double> sharpnesses = values(2);
        const auto width = static_cast<std::size_t>(blueprint_.featureCount);
        PrototypeLayer layer{.classCount = static_cast<int>(centres_.size(0)),
                             .positions = {strengths.size(), width, values(0)},
                             .scales = std::vector<double>(width, 1)};
        for (std::size_t i = 0; i < strengths.size(); ++i)
            layer.prototypes.push_back(
                {strengths[i], sharpnesses[i], {{static_cast<int>(i * layer.classCount / strengths.size()), 1}}});
        return layer;
    }

    std::string saved(const std::string& card) const {
        std::ostringstream content;
        moduleOf(blueprint_, [this](const auto& tensor) {
            return module_.attr(tensor.name).toTensor().detach().cpu();
        }).save(content, {{"model.json", card}});
        return content.str();
    }

    LossAndAccuracy runEpoch(const Job& job) {
        const Rows rows = shuffled(rowRange(0, samples.labels.size()), options.seed * 1000003 + epoch);
        const auto count = static_cast<double>(rows.size());
        const std::size_t size = options.batchSize;
        const std::string stage = fmt::format("Epoch {} of {}", epoch + 1, options.epochs);
        LossAndAccuracy sums;
        for (std::size_t first = 0; first < rows.size();) {
            job.report({stage, first, rows.size()});
            inTurn([&] {
                for (std::size_t batch = 0; batch < kBatchesInTurn && first < rows.size(); ++batch, first += size) {
                    const double share = (epoch + static_cast<double>(first) / count) / options.epochs;
                    step(std::span(rows).subspan(first, std::min(size, rows.size() - first)), share, sums);
                }
            });
            if (!std::isfinite(sums.loss)) throw InputError("the loss is no longer finite; try a lower learning rate");
        }
        ++epoch;
        return {sums.loss / count, sums.accuracy / count};
    }

    /// Passes `count` rows to `work` in batches. Without gradients, twice the training's batch takes no more memory.
    void inTurns(std::size_t count, const Job& job, const std::function<void(const Rows&)>& work) const {
        const auto size = 2 * static_cast<std::size_t>(options.batchSize);
        for (std::size_t first = 0; first < count; first += size) {
            job.throwIfStopped();
            inTurn([&] { work(rowRange(first, std::min(count, first + size))); });
        }
    }

    const TrainingSet& samples;
    const TrainingOptions options;
    int epoch = 0;

private:
    /// A small network's steps are quickest on one core.
    void inTurn(const std::function<void()>& work) const {
        input_.size() == 1 ? onOneCore(work) : onNetworkThread(work);
    }

    std::vector<at::Tensor> weights() const {
        std::vector<at::Tensor> all{centres_};
        for (const at::Tensor& parameter : module_.parameters()) all.push_back(parameter);
        return all;
    }

    std::pair<at::Tensor, at::Tensor> forward(const Matrix<float>& inputs) {
        const torch::jit::GraphOptimizerEnabledGuard optimiser(false);
        std::vector<std::int64_t> shape = input_;
        shape.insert(shape.begin(), -1);
        const auto format = shape.size() == 4 ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Contiguous;
        const auto results =
            module_.forward({toTensor(inputs).reshape(shape).to(device_, at::kFloat, false, true, format)}).toTuple();
        return {results->elements()[0].toTensor(), results->elements()[1].toTensor()};
    }

    LossTensors run(const TrainingSet& set, std::span<const std::size_t> rows, const at::Tensor& baseRates) {
        const auto [logits, features] = forward(set.inputs.select(rows));
        const at::Tensor labels = at::tensor(select(set.labels, rows)).to(device_, at::kLong);
        return {logits,    labels,
                features,  centres_,
                baseRates, options.priorWeight,
                epoch,     classWeights_.defined() ? classWeights_.index_select(0, labels) : at::Tensor()};
    }

    std::vector<std::int64_t> input_;
    at::Device device_;
    Blueprint blueprint_;
    torch::jit::Module module_;
    at::Tensor centres_;
    at::Tensor baseRates_;
    at::Tensor classWeights_;
    torch::optim::Adam optimiser_;
    std::uint64_t steps_ = 0;
};

Trainer::Trainer(const NetworkShape& shape, const TrainingSet& samples, const TrainingOptions& options)
    : shape_(shape),
      samples_(samples),
      isDeviceAuto_(options.device == Device()),
      options_(completed(options, shape, samples.labels.size())) {
    if (isDeviceAuto_ && nvidiaDriver() && options_.device == kCpu)
        warnings_.push_back("The GPU is not used: " + whyNoGpu() + '.');
    recovering(0, {}, [] {});
}

Trainer::~Trainer() = default;

int Trainer::epochCount() const {
    return options_.epochs;
}

Device Trainer::device() const {
    return options_.device;
}

void Trainer::recovering(int epochs, const Job& job, const std::function<void()>& work) {
    while (true) {
        try {
            if (!state_)
                onNetworkThread([&] {
                    state_ = std::make_unique<State>(shape_, samples_, options_,
                                                     at::detail::createCPUGenerator(options_.seed));
                });
            while (state_->epoch < epochs) state_->runEpoch(job);
            return work();
        } catch (const Cancelled&) {
            throw;
        } catch (const InputError&) {
            throw;
        } catch (const std::exception& error) {
            if (!adaptTo(error)) throw InputError("the training failed on " + device().name() + ": " + causeOf(error));
            state_.reset();
        }
    }
}

bool Trainer::adaptTo(const std::exception& error) {
    const bool isFull = isOutOfMemory(error);
    if (isFull && options_.batchSize > kLeastBatchSize) {
        options_.batchSize /= 2;
        warnings_ = {
            fmt::format("The batch size is {}, because {} ran out of memory.", options_.batchSize, device().name())};
        return true;
    }
    if (device() == kCpu || (!isFull && !isDeviceAuto_)) return false;
    warnings_.push_back(
        fmt::format("The training ran on the CPU, because it failed on {} ({}).", device().name(), causeOf(error)));
    options_.device = kCpu;
    return true;
}

LossAndAccuracy Trainer::runEpoch(const Job& job) {
    LossAndAccuracy means;
    recovering(state_->epoch, job, [&] { means = state_->runEpoch(job); });
    return means;
}

Matrix<float> Trainer::logitsOf(const Matrix<float>& inputs, const Job& job) {
    Matrix<float> logits;
    recovering(state_->epoch, job, [&] {
        logits = {};
        state_->inTurns(inputs.rows(), job,
                        [&](const Rows& rows) { state_->appendLogits(inputs.select(rows), logits); });
    });
    return logits;
}

LossAndAccuracy Trainer::measure(const TrainingSet& samples, const Job& job) {
    const std::size_t count = samples.labels.size();
    LossAndAccuracy sums;
    recovering(state_->epoch, job, [&] {
        sums = {};
        state_->inTurns(count, job, [&](const Rows& rows) { state_->measure(samples, rows, sums); });
    });
    return {sums.loss / static_cast<double>(count), sums.accuracy / static_cast<double>(count)};
}

EvidencePrior Trainer::prior() const {
    EvidencePrior prior{state_->options.priorWeight};
    onNetworkThread([&] { prior.baseRate = state_->meanBaseRate(); });
    return prior;
}

PrototypeLayer Trainer::prototypes() const {
    PrototypeLayer layer;
    onNetworkThread([&] { layer = state_->prototypes(); });
    return layer;
}

std::string Trainer::torchScript(const std::string& card) const {
    std::string content;
    onNetworkThread([&] { content = state_->saved(card); });
    return content;
}

}  // namespace beliefscope
