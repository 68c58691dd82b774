#pragma once

#include "core/base/job.h"
#include "core/inference/loss.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

struct MlpOptions {
    /// The widths of the hidden layers. ReLU follows each but the last, whose units are the features.
    std::vector<int> hiddenWidths{32, 32, 2};
    /// The loss, which must be CrossEntropy or ContrastiveCenter.
    Loss loss = Loss::CrossEntropy;
    int steps = 400;
    double learningRate = 0.01;
    std::uint64_t seed = 0;
};

/// The two terms of the loss, measured before a step's update.
struct StepLoss {
    float crossEntropy = 0;
    float centre = 0;
};

/// Trains an MLP by full-batch Adam on the CPU, a chosen number of steps at a time. Only one thread at a time may use
/// it.
class MlpTrainer {
public:
    MlpTrainer(int inputCount, int classCount, const MlpOptions& options);
    ~MlpTrainer();

    /// Takes `steps` steps, and returns the loss at each. The samples may differ from one call to the next.
    std::vector<StepLoss> train(const Matrix<float>& inputs, const std::vector<int>& labels, int steps,
                                const Job& job = {});
    Perceptron network() const;
    /// Returns the network as the content of a TorchScript file.
    std::string torchScript() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace beliefscope
