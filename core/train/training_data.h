#pragma once
// Private to core/train.

#include "core/inference/torch/network.h"
#include "core/io/models/model_card.h"
#include "core/train/training.h"

namespace beliefscope {

/// The user's files as a network's inputs, with all that the saved model must say of them.
struct TrainingData {
    TrainingSet training;
    TrainingSet validation;
    NetworkShape shape;
    ModelCard card;
    /// For a head: the shape that its model takes, and the first training sample in it.
    InputShape modelInput;
    Matrix<float> firstInput;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;
};

TrainingData loadTrainingData(const TrainingRequest& request, const Job& job);

}  // namespace beliefscope
