#pragma once

#include "core/base/job.h"
#include "core/inference/device.h"
#include "core/inference/loss.h"
#include "core/inference/torch/blueprint.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// SLUE's initial base rate: uniform, the class frequencies, or all on the most or the least frequent class.
enum class BaseRateStart { Uniform, Frequency, Commonest, Rarest };
template <>
inline constexpr std::string_view kNames<BaseRateStart> = "uniform|frequency|commonest|rarest";

std::vector<double> startingBaseRate(BaseRateStart start, const std::vector<int>& labels, int classCount);

struct TrainingOptions {
    Loss loss = Loss::CrossEntropy;
    BaseRateStart baseRate = BaseRateStart::Uniform;
    /// SLUE's prior weight C. A value of 0 means 4K.
    double priorWeight = 0;
    // For each of the next three, a value of 0 means that it is chosen automatically.
    int epochs = 0;
    int batchSize = 0;
    /// The peak learning rate of the one-cycle schedule.
    double learningRate = 0;
    std::uint64_t seed = 0;
    Device device;
    /// If true, every class has the same total weight in the loss, however few samples it has.
    bool weighsClasses = false;
};

struct TrainingSet {
    /// The flattened inputs, one row per sample.
    Matrix<float> inputs;
    std::vector<int> labels;
};

struct LossAndAccuracy {
    double loss = 0;
    double accuracy = 0;
};

/// Trains a network with Adam, one epoch at a time. It uses the network thread for a few batches at a time, so that
/// other work can run in between. On the CPU of a given machine, a seed always gives the same network.
///
/// If memory runs out, it starts again with half the batch size, and at last on the CPU. Under Auto, any other failure
/// of the GPU also starts it again on the CPU.
class Trainer {
public:
    /// `samples` must outlive the trainer.
    Trainer(const NetworkShape& shape, const TrainingSet& samples, const TrainingOptions& options);
    ~Trainer();

    int epochCount() const;
    Device device() const;
    /// Says why it started again, if it did.
    const std::vector<std::string>& warnings() const { return warnings_; }
    /// Trains for one epoch, and returns the mean loss and accuracy. Throws InputError if the loss is no longer finite.
    LossAndAccuracy runEpoch(const Job& job = {});

    Matrix<float> logitsOf(const Matrix<float>& inputs, const Job& job = {});
    /// The loss is the one of the last epoch, even if it changes with the epochs, so that results can be compared.
    LossAndAccuracy measure(const TrainingSet& samples, const Job& job = {});
    /// Returns the prior of an EDL or SLUE network: C, and the mean of the last batch's base rates.
    EvidencePrior prior() const;
    /// Returns the learned prototypes. The network's last layer must be a PrototypeLayer.
    PrototypeLayer prototypes() const;
    /// Returns the network as the content of a TorchScript file, with `card` inside as model.json.
    std::string torchScript(const std::string& card) const;

private:
    class State;

    /// Runs `work` after `epochs` have been trained. It starts the training again after each failure that can be
    /// mended.
    void recovering(int epochs, const Job& job, const std::function<void()>& work);
    /// Changes the options so that the error may not come again, and returns whether it could.
    bool adaptTo(const std::exception& error);

    NetworkShape shape_;
    const TrainingSet& samples_;
    bool isDeviceAuto_;
    TrainingOptions options_;
    std::vector<std::string> warnings_;
    std::unique_ptr<State> state_;
};

}  // namespace beliefscope
