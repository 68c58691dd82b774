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
    TrainingSet test;
    /// The keys of the data's samples that went to training, and to validation.
    Words trainingKeys;
    Words validationKeys;
    NetworkShape shape;
    ModelCard card;
    /// For a head only: how the model under it was opened, and the first training sample as that model's input.
    ClassifierOptions modelOptions;
    Matrix<float> firstInput;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;
};

TrainingData loadTrainingData(const TrainingRequest& request, const Job& job);

}  // namespace beliefscope
