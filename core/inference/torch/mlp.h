#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "core/base/job.h"
#include "core/inference/torch/loss.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

struct MlpOptions {
    /// ReLU follows each but the last, whose units are the features.
    std::vector<int> hiddenWidths{32, 32, 2};
    /// One of the first two.
    Loss loss = Loss::CrossEntropy;
    int steps = 400;
    double learningRate = 0.01;
    std::uint64_t seed = 0;
};

/// The two terms of the loss that a step started from.
struct StepLoss {
    float crossEntropy = 0;
    float centre = 0;
};

/// Trains by full-batch Adam on the CPU, as many steps at a time as it is asked. One thread at a time may use it.
class MlpTrainer {
public:
    MlpTrainer(int inputCount, int classCount, const MlpOptions& options);
    ~MlpTrainer();

    /// The samples may differ from one call to the next.
    std::vector<StepLoss> train(const Matrix<float>& inputs, const std::vector<int>& labels, int steps,
                                const Job& job = {});
    Perceptron network() const;
    /// The content of a TorchScript file.
    std::string torchScript() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace beliefscope
