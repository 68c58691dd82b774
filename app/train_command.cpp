#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/base/paths.h"
#include "core/train/training.h"

namespace beliefscope::app {
namespace {

struct TrainOptions {
    TrainingRequest request;
    bool printsJson = false;
};

template <class Number, class Target>
void addNumber(CLI::App& command, Text name, Target& target, double least, double most, Text help) {
    const Parameter range{
        .name = "it", .minimum = least, .maximum = most, .decimals = std::is_integral_v<Number> ? 0 : 3};
    addFlag(command, name, std::is_integral_v<Number> ? "N" : "X", help,
            [&target, range](Text text) { target = static_cast<Number>(parseValue(range, text)); });
}

void addFiles(CLI::App& command, TrainingRequest& request) {
    StudySpec& spec = request.spec;
    addStudyFlag(command, spec, "data", "What to train on: a folder for each class, an IDX file or a table")
        ->required();
    addPath(command, "--out", "FILE", request.out, "The model to write, such as model.pt")->required();
    addStudyFlag(command, spec, "labels", "The data's labels");
    addStudyFlag(command, spec, "classes", "Class names, in the order that the model is to have them");
    addPath(command, "--validation", "PATH", spec.reference, "Samples to measure on after each epoch");
    addPath(command, "--validation-labels", "FILE", spec.referenceLabels, "Their labels");
    addNumber<double>(command, "--hold-out", request.holdOut, 0, 0.9,
                      "With no --validation, the share of the data that stands in; 0.1");
    addNumber<double>(
        command, "--test", request.testShare, 0, 0.9,
        "The share of the data to keep as a test set. A project of the split is then written beside the model");
    addStudyFlag(command, spec, "model", "A model to put a new head on; its features are frozen");
    for (const char* key : {"model_output", "class_column"}) addStudyFlag(command, spec, key);
}

void addTraining(CLI::App& command, TrainingRequest& request) {
    TrainingOptions& options = request.options;
    command.option_defaults()->group("Training");
    addChoice<Architecture>(command, "--arch", request.architecture,
                            "By default head with --model, mlp for a table, and otherwise lenet");
    addChoice<Loss>(command, "--loss", options.loss,
                    "By default cross-entropy; with ds the last layer is one of prototypes");
    addChoice<BaseRateStart>(command, "--base-rate", options.baseRate, "Where SLUE's base rate starts");
    addNumber<double>(command, "--prior-weight", options.priorWeight, 0.001, 1e6,
                      "SLUE's C; four for each class by default");
    command.add_flag("--two-features", request.hasTwoFeatures, "A last hidden layer of 2 units, for an exact map");
    command.add_flag_callback(
        "--no-class-weights", [&request] { request.weighsClasses = false; },
        "Weigh all samples alike. By default a rare class weighs as much as a common one");
    addNumber<double>(command, "--dropout", request.dropout, 0, 0.9, "0.2 by default, and 0 for a head or with ds");
    addNumber<int>(command, "--epochs", options.epochs, 1, 100000, "By default 10 to 100, by the number of samples");
    addNumber<int>(command, "--batch-size", options.batchSize, 1, 65536, "By default 128, or 32 under 5,000 samples");
    addNumber<double>(command, "--learning-rate", options.learningRate, 1e-7, 1, "Adam's, at its peak");
    addNumber<std::uint64_t>(command, "--seed", request.spec.seed, 0, 1e15,
                             "For the weights, the batches and the hold-out");
    addStudyFlag(command, request.spec, "device");
    addStudyFlag(command, request.spec, "cache", "Store nothing of a head's features");
}

/// Writes the project of the split beside the model. An earlier project may hold labels, so it is not replaced.
fs::path writeSplit(const TrainingReport& report) {
    const fs::path stem = fs::path(report.study.model).replace_extension();
    fs::path file = stem.string() + kProjectEnding;
    for (int copy = 2; isThere(file); ++copy)
        file = stem.string().append(" (").append(std::to_string(copy)).append(")").append(kProjectEnding);
    writeProject(file, {.spec = report.study});
    return file;
}

void train(const TrainOptions& options) {
    const TrainingOptions& given = options.request.options;
    if (given.loss != Loss::Slue && (given.priorWeight > 0 || given.baseRate != BaseRateStart::Uniform))
        throw UsageError("--base-rate and --prior-weight are for --loss slue");
    ProgressLine line;
    const TrainingReport report = trainModel(options.request, line.job(), [&](const TrainingReport& sofar) {
        line.wipe();
        if (!options.printsJson) std::cerr << describeEpoch(sofar) << '\n';
    });
    line.wipe();
    printProblems(report.warnings, report.skipped);
    const std::string split = report.testSamples > 0 ? " and " + writeSplit(report).string() : "";
    if (options.printsJson) return print(trainingJson(report));
    print(describeEpoch(report) + '\n' + describeResult(report) + '\n' + describeClasses(report) + "Wrote " +
          options.request.out.string() + split + '\n');
}

}  // namespace

void addTrainCommand(CLI::App& program) {
    const auto options = std::make_shared<TrainOptions>();
    CLI::App& command =
        *program.add_subcommand("train", "Train a small network, or a new head, and save it as a model");
    addFiles(command, options->request);
    command.add_flag("--json", options->printsJson, "Print each epoch's figures as JSON");
    addTraining(command, options->request);
    addPreprocessingFlags(command, options->request.spec.preprocessing);
    command.callback([options] { train(*options); });
}

}  // namespace beliefscope::app
