#pragma once

#include "core/inference/torch/trainer.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

struct TrainingRequest {
    /// Its data is trained on, its reference set validates, and its model is what a head goes on.
    StudySpec spec;
    /// By default a head where there is a model, an MLP for a table, and otherwise a LeNet.
    std::optional<Architecture> architecture;
    /// The seed and the device are the spec's.
    TrainingOptions options;
    bool hasTwoFeatures = false;
    /// By default 0.2, and none for a head, whose every pass would run the whole model again.
    std::optional<double> dropout;
    /// The share of the data that validates, where the spec has no reference set.
    double holdOut = 0.1;
    std::filesystem::path out;
};

struct Epoch {
    LossAndAccuracy training;
    std::optional<LossAndAccuracy> validation;
    /// Under SLUE.
    std::vector<double> baseRate;
};

struct TrainingReport {
    Architecture architecture = Architecture::Mlp;
    std::string device;
    std::vector<std::string> classes;
    std::size_t trainingSamples = 0;
    std::size_t validationSamples = 0;
    int epochCount = 0;
    /// Those that are done.
    std::vector<Epoch> epochs;
    /// The largest difference between a logit of the trained network and of its file, opened as any model is.
    double reopenDifference = 0;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;
};

/// Trains, checks that the result opens, and only then writes it, atomically. `onEpoch` gets the report so far. Throws
/// InputError or UsageError.
TrainingReport trainModel(const TrainingRequest& request, const Job& job = {},
                          const std::function<void(const TrainingReport&)>& onEpoch = {});

/// The last epoch, in a line.
std::string describeEpoch(const TrainingReport& report);
std::string trainingJson(const TrainingReport& report);

}  // namespace beliefscope
