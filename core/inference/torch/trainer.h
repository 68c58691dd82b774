#pragma once

#include <memory>

#include "core/base/job.h"
#include "core/base/outputs.h"
#include "core/inference/torch/blueprint.h"
#include "core/inference/torch/loss.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

/// Where SLUE's base rate starts: uniform, the classes' frequencies, or all on the most or the least frequent.
enum class BaseRateStart { Uniform, Frequency, Commonest, Rarest };
inline const std::vector<std::string> kBaseRateNames{"uniform", "frequency", "commonest", "rarest"};

std::vector<double> startingBaseRate(BaseRateStart start, const std::vector<int>& labels, int classCount);

struct TrainingOptions {
    Loss loss = Loss::CrossEntropy;
    BaseRateStart baseRate = BaseRateStart::Uniform;
    /// SLUE's C; 0 for 4K.
    double priorWeight = 0;
    // At 0, each of these three is chosen for the number of samples.
    int epochs = 0;
    int batchSize = 0;
    /// The peak of a one-cycle schedule.
    double learningRate = 0;
    std::uint64_t seed = 0;
    std::string device = "auto";
};

struct TrainingSet {
    /// One row a sample, flattened.
    Matrix<float> inputs;
    std::vector<int> labels;
};

struct LossAndAccuracy {
    double loss = 0;
    double accuracy = 0;
};

/// Trains with Adam, an epoch at a time. The work is done in short turns on the network thread, so that other work
/// gets in between. On one machine's CPU, a seed always gives the same network.
class Trainer {
public:
    /// `samples` must outlive it.
    Trainer(const NetworkShape& shape, const TrainingSet& samples, const TrainingOptions& options);
    ~Trainer();

    int epochCount() const;
    const std::string& device() const;
    /// The means over its batches. Throws InputError where the loss is no longer finite.
    LossAndAccuracy runEpoch(const Job& job = {});

    Matrix<float> logitsOf(const Matrix<float>& inputs, const Job& job = {}) const;
    LossAndAccuracy measure(const TrainingSet& samples, const Job& job = {}) const;
    /// For EDL and SLUE: C, and the mean of the last batch's base rates.
    EvidencePrior prior() const;
    /// For a network that ends in them.
    PrototypeLayer prototypes() const;
    /// The content of a TorchScript file, with `card` inside as model.json.
    std::string torchScript(const std::string& card) const;

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace beliefscope
