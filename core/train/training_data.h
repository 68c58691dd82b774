#pragma once
// Private to core/train.

#include "core/inference/classifier.h"
#include "core/io/models/model_card.h"
#include "core/train/training.h"

namespace beliefscope {

/// The user's files converted to a network's inputs, with the model card that the saved model will carry.
struct TrainingData {
    TrainingSet training;
    TrainingSet validation;
    NetworkShape shape;
    ModelCard card;
    /// For a head only: the input shape of the model under it, and the first training sample as that model's input.
    InputShape modelInput;
    Matrix<float> firstInput;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;
};

TrainingData loadTrainingData(const TrainingRequest& request, const Job& job);

}  // namespace beliefscope
