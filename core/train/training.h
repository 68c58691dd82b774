#pragma once

#include "core/inference/torch/trainer.h"
#include "core/metrics/two_sample.h"
#include "core/run/preview.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

struct TrainingRequest {
    /// The inputs. Its data is the training set and its reference set is the validation set. Its model, if any, is the
    /// one that a new head is trained on.
    StudySpec spec;
    /// The default is a head if there is a model, an MLP for a table, and otherwise a LeNet.
    std::optional<Architecture> architecture;
    /// The seed and the device in these options are ignored. Those of `spec` are used.
    TrainingOptions options;
    bool hasTwoFeatures = false;
    /// The dropout rate. The default is 0.2, except that it is 0 for a DS layer and for a head. With a head, each MC
    /// dropout pass would run the whole model again.
    std::optional<double> dropout;
    /// The share of the data that is held out for validation if the spec has no reference set.
    double holdOut = 0.1;
    /// The share of the data that is held out as a test set, on which nothing is chosen.
    double testShare = 0;
    /// It replaces TrainingOptions::weighsClasses.
    bool weighsClasses = true;
    fs::path out;
};

struct Epoch {
    LossAndAccuracy training;
    std::optional<LossAndAccuracy> validation;
    /// The base rate learned so far. It is empty unless the loss is SLUE.
    std::vector<double> baseRate;
};

struct TrainingReport {
    Architecture architecture = Architecture::Mlp;
    Device device;
    std::vector<std::string> classes;
    std::size_t trainingSamples = 0;
    std::size_t validationSamples = 0;
    int epochCount = 0;
    /// The epochs that have finished.
    std::vector<Epoch> epochs;
    /// The index of the epoch whose network is saved: that of the least validation loss, or else the last.
    std::size_t keptEpoch = 0;
    /// The saved network's right answers by true class, on the test set or, if there is none, on the validation set.
    std::vector<Count> byClass;
    std::size_t testSamples = 0;
    /// Opens the saved model on its data, with the validation samples as the reference set and the training samples
    /// left out of the metrics.
    StudySpec study;
    /// The largest difference between a logit of the trained network and the same logit of the saved model, reopened.
    double reopenDifference = 0;
    std::vector<std::string> warnings;
    std::vector<SkippedSample> skipped;
};

/// Trains a model, checks that it can be opened, and only then writes it, atomically. `onEpoch` gets the report so far
/// after each epoch. Throws InputError or UsageError.
TrainingReport trainModel(const TrainingRequest& request, const Job& job = {},
                          const std::function<void(const TrainingReport&)>& onEpoch = {});

/// Returns a one-line summary of the last epoch.
std::string describeEpoch(const TrainingReport& report);
/// Says which epoch was kept, and how well it does on the held-out samples.
std::string describeResult(const TrainingReport& report);
/// Returns a line for each class that has held-out samples.
std::string describeClasses(const TrainingReport& report);
/// Shows what a training would learn from. It throws only Cancelled.
StudyPreview previewTraining(const TrainingRequest& request, const Job& job = {});
std::string trainingJson(const TrainingReport& report);

}  // namespace beliefscope
