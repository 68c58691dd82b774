#include <fmt/core.h>

#include <cmath>

#include "core/base/files.h"
#include "core/base/statistics.h"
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

/// The network as one epoch left it.
struct Snapshot {
    ModelCard card;
    std::string script;
    /// Its logits for the first few training samples.
    Matrix<float> logits;
};

Matrix<float> firstInputsOf(const TrainingData& data) {
    const std::size_t most = data.shape.architecture == Architecture::Head ? 1 : kRowsToReopen;
    return data.training.inputs.select(rowRange(0, std::min(most, data.training.labels.size())));
}

Snapshot snapshotOf(Trainer& trainer, const TrainingData& data, Loss loss) {
    ModelCard card = data.card;
    if (givesEvidence(loss)) card.prior = trainer.prior();
    if (loss == Loss::Ds) card.prototypes = std::make_shared<const PrototypeLayer>(trainer.prototypes());
    std::string script =
        trainer.torchScript(data.shape.architecture == Architecture::Head ? "{}" : modelCardJson(card));
    return {std::move(card), std::move(script), trainer.logitsOf(firstInputsOf(data))};
}

double differenceOnReopening(const std::string& content, const Snapshot& kept, const TrainingData& data,
                             const fs::path& name) {
    const bool isHead = data.shape.architecture == Architecture::Head;
    const auto network = loadTorchScript(
        content, name,
        {.inputShapes = {isHead ? data.modelOptions.inputShapes.front() : data.shape.input}, .device = kCpu});
    const Matrix<float> reopened = network->run(isHead ? data.firstInput : firstInputsOf(data)).logits;
    double largest = 0;
    for (std::size_t i = 0; i < kept.logits.values().size(); ++i)
        largest = std::max<double>(largest, std::abs(kept.logits.values()[i] - reopened.values().at(i)));
    return largest;
}

std::vector<Count> resultsByClass(const Snapshot& kept, const TrainingData& data, const fs::path& name) {
    const TrainingSet& samples = data.test.labels.empty() ? data.validation : data.test;
    if (samples.labels.empty()) return {};
    const Matrix<float> logits = loadTorchScript(kept.script, name, {.inputShapes = {data.shape.input}, .device = kCpu})
                                     ->run(samples.inputs)
                                     .logits;
    std::vector<Count> counts(data.shape.classCount);
    for (std::size_t row = 0; row < logits.rows(); ++row)
        counts[samples.labels[row]].add(argmax(logits.row(row)) == samples.labels[row]);
    return counts;
}

/// Without a test set, only a separate validation set is unseen.
StudySpec studyOf(const TrainingRequest& request, const TrainingData& data) {
    const StudySpec& given = request.spec;
    StudySpec spec{.model = request.out,
                   .data = given.data,
                   .labels = given.labels,
                   .table = given.table,
                   .followsExif = given.followsExif,
                   .labelCorrections = given.labelCorrections,
                   .device = given.device};
    if (!data.test.labels.empty()) {
        std::tie(spec.reference, spec.referenceLabels) = std::tie(given.reference, given.referenceLabels);
        std::tie(spec.referenceSamples, spec.trainingSamples) = std::tie(data.validationKeys, data.trainingKeys);
    } else if (!given.reference.empty()) {
        std::tie(spec.data, spec.labels) = std::tie(given.reference, given.referenceLabels);
    } else if (!data.validationKeys.empty()) {
        spec.trainingSamples = data.trainingKeys;
    }
    return spec;
}

Count sumOf(const std::vector<Count>& counts) {
    Count all;
    for (const Count& count : counts) all = {all.events + count.events, all.trials + count.trials};
    return all;
}

void addWarnings(TrainingReport& report, const fs::path& out) {
    if (const auto commonest = std::ranges::max_element(report.byClass, {}, &Count::trials);
        commonest != report.byClass.end() && sumOf(report.byClass).events < commonest->trials)
        report.warnings.push_back(
            fmt::format("The model is right less often than one that always answers {}. Try more epochs, or a head on "
                        "a pretrained model.",
                        report.classes[commonest - report.byClass.begin()]));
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
    if (request.holdOut + request.testShare > 0.95)
        throw UsageError("the held-out shares leave too little to train on");
    requirePlaceFor(request);
    const TrainingData data = loadTrainingData(request, job);
    TrainingOptions options = request.options;
    options.seed = request.spec.seed;
    options.device = request.spec.device;
    options.weighsClasses = request.weighsClasses;
    Trainer trainer(completed(data.shape, request), data.training, options);
    TrainingReport report{.architecture = data.shape.architecture,
                          .device = trainer.device(),
                          .classes = data.card.classes.names,
                          .trainingSamples = data.training.labels.size(),
                          .validationSamples = data.validation.labels.size(),
                          .epochCount = trainer.epochCount(),
                          .testSamples = data.test.labels.size(),
                          .study = studyOf(request, data),
                          .warnings = data.warnings,
                          .skipped = data.skipped};
    Snapshot kept;
    double leastLoss = std::numeric_limits<double>::infinity();
    while (std::ssize(report.epochs) < report.epochCount) {
        Epoch& epoch = report.epochs.emplace_back(Epoch{trainer.runEpoch(job)});
        if (report.validationSamples > 0) epoch.validation = trainer.measure(data.validation, job);
        if (options.loss == Loss::Slue) epoch.baseRate = trainer.prior().baseRate;
        const bool isLast = std::ssize(report.epochs) == report.epochCount;
        if ((epoch.validation && epoch.validation->loss <= leastLoss) || (isLast && kept.script.empty())) {
            leastLoss = epoch.validation.value_or(LossAndAccuracy()).loss;
            report.keptEpoch = report.epochs.size() - 1;
            kept = snapshotOf(trainer, data, options.loss);
        }
        if (onEpoch) onEpoch(report);
    }
    job.report({"Saving the model"});
    const std::string content =
        data.shape.architecture == Architecture::Head
            ? withHead(request.spec.model, data.modelOptions, kept.script, modelCardJson(kept.card))
            : kept.script;
    report.reopenDifference = differenceOnReopening(content, kept, data, request.out);
    report.byClass = resultsByClass(kept, data, request.out);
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

std::string describeResult(const TrainingReport& report) {
    const Count all = sumOf(report.byClass);
    if (all.trials == 0) return "No samples were held out, so the last epoch was kept and not measured.";
    const Interval range = rateInterval(all.events, all.trials);
    return fmt::format(
        "Epoch {} of {} was kept. It is right on {} of {} {} samples: {:.1f}% (95% interval {:.0f} to {:.0f}%).",
        report.keptEpoch + 1, report.epochCount, all.events, all.trials, report.testSamples > 0 ? "test" : "validation",
        100 * all.share(), 100 * range.low, 100 * range.high);
}

std::string describeClasses(const TrainingReport& report) {
    std::string lines;
    for (std::size_t k = 0; k < report.byClass.size(); ++k) {
        const Count& right = report.byClass[k];
        if (right.trials > 0)
            lines += fmt::format("{:5.1f}%  {:>5} of {:<5}  {}\n", 100 * right.share(), right.events, right.trials,
                                 report.classes[k]);
    }
    return lines;
}

std::string trainingJson(const TrainingReport& report) {
    OrderedJson byClass = OrderedJson::array();
    for (std::size_t k = 0; k < report.byClass.size(); ++k)
        byClass.push_back(
            {{"class", report.classes[k]}, {"samples", report.byClass[k].trials}, {"right", report.byClass[k].events}});
    OrderedJson epochs = OrderedJson::array();
    for (const Epoch& epoch : report.epochs)
        epochs.push_back(
            {{"loss", epoch.training.loss},
             {"accuracy", epoch.training.accuracy},
             {"validation_loss", epoch.validation ? OrderedJson(epoch.validation->loss) : OrderedJson()},
             {"validation_accuracy", epoch.validation ? OrderedJson(epoch.validation->accuracy) : OrderedJson()},
             {"base_rate", epoch.baseRate.empty() ? OrderedJson() : OrderedJson(epoch.baseRate)}});
    return written(
        {{"architecture", wordFor(report.architecture)},
         {"device", report.device.name()},
         {"class_names", report.classes},
         {"training_samples", report.trainingSamples},
         {"validation_samples", report.validationSamples},
         {"validation_accuracy", epochs[report.keptEpoch]["validation_accuracy"]},
         {"test_samples", report.testSamples},
         {"test_accuracy", report.testSamples > 0 ? OrderedJson(sumOf(report.byClass).share()) : OrderedJson()},
         {"kept_epoch", report.keptEpoch + 1},
         {"by_class", byClass},
         {"reopen_difference", report.reopenDifference},
         {"epochs", epochs},
         {"skipped", report.skipped.size()},
         {"warnings", report.warnings}});
}

}  // namespace beliefscope
