#include <fmt/core.h>

#include <cmath>

#include "core/base/files.h"
#include "core/export/summary_json.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/open/trust.h"
#include "core/study/options.h"
#include "core/train/training_data.h"

namespace beliefscope {
namespace {

constexpr std::size_t kRowsToReopen = 256;

/// Better found out before a long run than after.
void requirePlaceFor(const TrainingRequest& request) {
    if (isFolder(request.out)) throw InputError(request.out, "this is a folder; name a file such as model.pt");
    requireNoSource(request.out, request.spec);
    makeFolder(fs::absolute(request.out).parent_path());
}

NetworkShape completed(NetworkShape shape, const TrainingRequest& request) {
    const bool isHead = shape.architecture == Architecture::Head;
    shape.hasHiddenLayer = !isHead || request.options.loss == Loss::ContrastiveCenter || request.hasTwoFeatures;
    shape.hasTwoFeatures = request.hasTwoFeatures;
    shape.hasPrototypes = request.options.loss == Loss::Ds;
    // Dropout would change the distances to prototypes between training and use.
    shape.dropout = request.dropout.value_or(isHead || shape.hasPrototypes ? 0 : 0.2);
    shape.startsPositive = givesEvidence(request.options.loss);
    return shape;
}

std::string contentOf(const Trainer& trainer, const TrainingData& data, const TrainingRequest& request) {
    ModelCard card = data.card;
    if (givesEvidence(request.options.loss)) card.prior = trainer.prior();
    if (request.options.loss == Loss::Ds)
        card.prototypes = std::make_shared<const PrototypeLayer>(trainer.prototypes());
    if (data.shape.architecture != Architecture::Head) return trainer.torchScript(modelCardJson(card));
    // On the CPU, so that the file names no device.
    const ClassifierOptions options{
        .inputShapes = {data.modelInput},
        .device = kCpu,
        .expectedClasses = static_cast<int>(readModelCard(request.spec.model).classes.names.size()),
        .output = request.spec.modelOutput};
    return withHead(request.spec.model, options, trainer.torchScript("{}"), modelCardJson(card));
}

double differenceOnReopening(const std::string& content, Trainer& trainer, const TrainingData& data,
                             const fs::path& name) {
    const bool isHead = data.shape.architecture == Architecture::Head;
    const auto network =
        loadTorchScript(content, name, {.inputShapes = {isHead ? data.modelInput : data.shape.input}, .device = kCpu});
    const Matrix<float> inputs =
        data.training.inputs.select(rowRange(0, std::min(isHead ? 1 : kRowsToReopen, data.training.labels.size())));
    const Matrix<float> trained = trainer.logitsOf(inputs);
    const Matrix<float> reopened = network->run(isHead ? data.firstInput : inputs).logits;
    double largest = 0;
    for (std::size_t i = 0; i < trained.values().size(); ++i)
        largest = std::max<double>(largest, std::abs(trained.values()[i] - reopened.values().at(i)));
    return largest;
}

void addWarnings(TrainingReport& report, const fs::path& out) {
    if (report.reopenDifference > 0.01)
        report.warnings.push_back(fmt::format("The saved model's logits differ from the trained ones by up to {:.3g}.",
                                              report.reopenDifference));
    for (const fs::path& card : {fs::path(out).replace_extension(".json"), out.parent_path() / "MODEL.json"}) {
        if (isThere(card))
            report.warnings.push_back(card.string() +
                                      " will be read before the classes and preprocessing inside the model.");
    }
}

}  // namespace

TrainingReport trainModel(const TrainingRequest& request, const Job& job,
                          const std::function<void(const TrainingReport&)>& onEpoch) {
    requirePlaceFor(request);
    const TrainingData data = loadTrainingData(request, job);
    TrainingOptions options = request.options;
    options.seed = request.spec.seed;
    options.device = request.spec.device;
    Trainer trainer(completed(data.shape, request), data.training, options);
    TrainingReport report{.architecture = data.shape.architecture,
                          .device = trainer.device(),
                          .classes = data.card.classes.names,
                          .trainingSamples = data.training.labels.size(),
                          .validationSamples = data.validation.labels.size(),
                          .epochCount = trainer.epochCount(),
                          .warnings = data.warnings,
                          .skipped = data.skipped};
    while (std::ssize(report.epochs) < report.epochCount) {
        Epoch& epoch = report.epochs.emplace_back(Epoch{trainer.runEpoch(job)});
        if (report.validationSamples > 0) epoch.validation = trainer.measure(data.validation, job);
        if (options.loss == Loss::Slue) epoch.baseRate = trainer.prior().baseRate;
        if (onEpoch) onEpoch(report);
    }
    job.report({"Saving the model"});
    const std::string content = contentOf(trainer, data, request);
    report.reopenDifference = differenceOnReopening(content, trainer, data, request.out);
    job.throwIfStopped();
    writeFile(request.out, content);
    rememberTrust(fingerprintOf(request.out));
    report.device = trainer.device();
    report.warnings.insert(report.warnings.end(), trainer.warnings().begin(), trainer.warnings().end());
    addWarnings(report, request.out);
    return report;
}

std::string describeEpoch(const TrainingReport& report) {
    const Epoch& epoch = report.epochs.back();
    const auto figures = [](const LossAndAccuracy& some) {
        return fmt::format("loss {:.4f}, {:.2f}% right", some.loss, 100 * some.accuracy);
    };
    return fmt::format("Epoch {} of {}: {}", report.epochs.size(), report.epochCount, figures(epoch.training)) +
           (epoch.validation
                ? fmt::format("; on {} unseen samples, {}", report.validationSamples, figures(*epoch.validation))
                : "");
}

std::string trainingJson(const TrainingReport& report) {
    OrderedJson epochs = OrderedJson::array();
    for (const Epoch& epoch : report.epochs)
        epochs.push_back(
            {{"loss", epoch.training.loss},
             {"accuracy", epoch.training.accuracy},
             {"validation_loss", epoch.validation ? OrderedJson(epoch.validation->loss) : OrderedJson()},
             {"validation_accuracy", epoch.validation ? OrderedJson(epoch.validation->accuracy) : OrderedJson()},
             {"base_rate", epoch.baseRate.empty() ? OrderedJson() : OrderedJson(epoch.baseRate)}});
    return written({{"architecture", wordFor(report.architecture)},
                    {"device", report.device.name()},
                    {"class_names", report.classes},
                    {"training_samples", report.trainingSamples},
                    {"validation_samples", report.validationSamples},
                    {"validation_accuracy", epochs.back()["validation_accuracy"]},
                    {"reopen_difference", report.reopenDifference},
                    {"epochs", epochs},
                    {"skipped", report.skipped.size()},
                    {"warnings", report.warnings}});
}

}  // namespace beliefscope
