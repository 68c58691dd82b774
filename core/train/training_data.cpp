#include "core/train/training_data.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/io/models/onnx_file.h"
#include "core/io/tables/recoding.h"
#include "core/open/labelling.h"
#include "core/run/plan_model.h"
#include "core/train/copies.h"
#include "core/train/split.h"

namespace beliefscope {
namespace {

/// 4 GB of floats.
constexpr std::size_t kMostValues = 1ULL << 30;
constexpr std::size_t kMostCodedInputs = 20000;
constexpr int kLargestOwnSide = 64;
constexpr std::size_t kImagesToLookAt = 200;

StudyPlan labelledPlan(const TrainingRequest& request, Labelling& labelling, const Job& job) {
    StudySpec spec = request.spec;
    spec.model.clear();  // its classes are not the ones to learn
    spec.table.kind = TableKind::Attributes;
    StudyPlan plan = planFromFiles(spec, job);
    for (const SetSource& set : plan.sets) {
        if (set.outputs) throw InputError(set.path, "these are saved outputs; training takes images or a table");
        if (set.attributes.has_value() != plan.data().attributes.has_value())
            throw InputError(set.path, "the training and validation sets must be both images, or both tables");
    }
    labelling = labelSets(plan, 0, spec);
    std::set<int> present(plan.data().labels.begin(), plan.data().labels.end());
    std::erase_if(present, [](int label) { return label < 0; });
    if (present.size() < 2)
        throw InputError(
            spec.data,
            "training takes samples of two classes or more: a folder for each, a label file, or a class column");
    requireWithinLimits(spec.data, plan.data().ids.size(), plan.classes.names.size());
    return plan;
}

Architecture architectureFor(const TrainingRequest& request, bool isTable) {
    const bool hasModel = !request.spec.model.empty();
    const Architecture chosen = request.architecture.value_or(hasModel  ? Architecture::Head
                                                              : isTable ? Architecture::Mlp
                                                                        : Architecture::LeNet);
    if (hasModel != (chosen == Architecture::Head))
        throw UsageError(hasModel ? "only a head is trained on another model" : "a head needs a model to go on");
    if (isTable && chosen != Architecture::Mlp) throw InputError(request.spec.data, "a table can only train an MLP");
    return chosen;
}

std::vector<Image> someImages(const SetSource& set) {
    std::vector<Image> images;
    for (const std::size_t index : subsample(kImagesToLookAt, rowRange(0, set.images.size()))) {
        try {
            const Image image = set.images[index].load();
            const bool isSmall = std::max(image.size.height, image.size.width) <= kLargestOwnSide;
            images.push_back(isSmall ? image : networkView(image, {.size = Size{kLargestOwnSide, kLargestOwnSide}}, 3));
        } catch (const InputError&) {
            continue;  // it is reported when all are read
        }
    }
    if (images.empty()) throw InputError(set.path, "none of its images can be read");
    return images;
}

bool isGrey(const Image& rgb) {
    for (std::size_t i = 0; i < rgb.pixels.size(); i += 3) {
        if (rgb.pixels[i] != rgb.pixels[i + 1] || rgb.pixels[i] != rgb.pixels[i + 2]) return false;
    }
    return true;
}

/// What the user has not said is taken from a sample of the images.
Preprocessing preprocessingFor(const std::vector<Image>& images, Preprocessing steps, int channels) {
    if (!steps.size) steps.size = images.front().size;
    if (!steps.mean.empty() || !steps.deviation.empty()) return steps;
    for (int channel = 0; channel < channels; ++channel) {
        std::vector<double> values;
        for (const Image& image : images) {
            for (std::size_t i = channel; i < image.pixels.size(); i += 3)
                values.push_back(shareOfWhite(image, i, steps));
        }
        steps.mean.push_back(static_cast<float>(std::round(1000 * mean(values)) / 1000));
        steps.deviation.push_back(
            static_cast<float>(std::max(0.01, std::round(1000 * standardDeviation(values)) / 1000)));
    }
    return steps;
}

/// Missing values do not count.
CodedInput standardising(const Matrix<float>& rows, int column) {
    std::vector<double> values;
    for (std::size_t row = 0; row < rows.rows(); ++row) {
        if (std::isfinite(rows(row, column))) values.push_back(rows(row, column));
    }
    const auto spread = static_cast<float>(standardDeviation(values));
    return {.column = column, .mean = static_cast<float>(mean(values)), .deviation = spread > 0 ? spread : 1};
}

class Loader {
public:
    Loader(const TrainingRequest& request, const Job& job)
        : request_(request), job_(job), plan_(labelledPlan(request, labelling_, job)) {}

    TrainingData load() && {
        chooseInputs();
        const SetSource& source = plan_.data();
        Rows usable;
        if (plan_.sets.size() > 1) data_.validation = read(plan_.sets.front(), usable);
        data_.training = read(source, usable);
        holdOut(usable);
        if (source.attributes) addCoding();
        if (runner_) scaleFeatures();
        data_.warnings = plan_.warnings;
        return std::move(data_);
    }

    void fill(StudyPreview& preview) && {
        chooseInputs();
        const SetSource& source = plan_.data();
        preview = {.kind = source.attributes ? TableKind::Attributes : TableKind::Images,
                   .samples = source.ids.size(),
                   .preprocessing = data_.card.preprocessing.description(),
                   .classes = data_.card.classes.names,
                   .labelling = labelling_,
                   .warnings = plan_.warnings};
        for (const std::size_t index : subsample(4, rowRange(0, source.images.size()))) {
            try {
                preview.views.push_back({networkView(source.images[index].load(), data_.card.preprocessing, 3)});
            } catch (const InputError& error) {
                preview.warnings.emplace_back(error.what());
            }
        }
    }

private:
    void chooseInputs() {
        const SetSource& source = plan_.data();
        data_.card.classes = plan_.classes;
        data_.shape = {.architecture = architectureFor(request_, source.attributes.has_value()),
                       .classCount = static_cast<int>(plan_.classes.names.size())};
        if (source.attributes) {
            data_.card.columns = source.attributes->columns;
            data_.shape.input = {std::ssize(data_.card.columns)};
            return;
        }
        data_.shape.architecture == Architecture::Head ? openModel() : chooseView();
        if (const auto warning = warningAboutCrop(source.images, data_.card.preprocessing))
            plan_.warnings.push_back(*warning);
    }

    /// Unless the user asked for a crop, images that it would cut much from are squashed.
    void chooseFit(Size size) {
        const auto lost = plan_.preprocessing.fit ? std::nullopt : shareLostToCrop(plan_.data().images, size);
        if (!lost) return;
        plan_.preprocessing.fit = Fit::Squash;
        plan_.warnings.push_back(
            fmt::format("The images are squashed to the network's shape, since a centre crop would leave out about "
                        "{:.0f}% of each.",
                        100 * *lost));
    }

    void openModel() {
        if (isOnnxFile(request_.spec.model))
            throw InputError(request_.spec.model,
                             "a new head needs a TorchScript model, and this one is ONNX. Save the model from PyTorch "
                             "with torch.jit.trace, or import a published one");
        const ModelCard card = readModelCard(request_.spec.model);
        plan_.model = request_.spec.model;
        if (card.preprocessing.fit != Fit::Squash)
            chooseFit(plan_.preprocessing.orElse(card.preprocessing).size.value_or(Size{224, 224}));
        plan_.preprocessing = plan_.preprocessing.orElse(card.preprocessing);
        plan_.classes = card.classes;
        if (card.givesFeatures) plan_.use = ModelUse::Features;
        runner_ = openPlanModel(plan_, request_.spec, job_).forImages;
        if (!runner_->network().example.hasFeatures())
            throw InputError(plan_.model, "the model has no last linear layer, so it has no features for a new head");
        data_.card.preprocessing = runner_->preprocessing();
        data_.modelOptions = runner_->network().openedWith;
        data_.modelOptions.inputShapes = {runner_->network().inputShape};
        data_.modelOptions.device = kCpu;  // so that the file names no device
        data_.modelOptions.prefersHalf = false;
        data_.shape.input = {static_cast<std::int64_t>(runner_->network().example.features.columns())};
    }

    void chooseView() {
        const std::vector<Image> images = someImages(plan_.data());
        chooseFit(plan_.preprocessing.size.value_or(images.front().size));
        const Preprocessing& given = plan_.preprocessing;
        const int channels =
            std::ranges::all_of(images, isGrey) && std::max(given.mean.size(), given.deviation.size()) < 3 ? 1 : 3;
        data_.card.preprocessing = preprocessingFor(images, given, channels);
        const Size size = data_.card.preprocessing.size.value();
        data_.shape.input = {channels, size.height, size.width};
    }

    /// `usable` gets the set's row for each sample that is returned.
    TrainingSet read(const SetSource& set, Rows& usable) {
        const std::size_t width =
            std::accumulate(data_.shape.input.begin(), data_.shape.input.end(), std::size_t{1}, std::multiplies());
        if (set.ids.size() > kMostValues / width)
            throw InputError(set.path, fmt::format("the samples are kept in memory, so there may be {} of this size",
                                                   kMostValues / width));
        std::vector<std::string> failures(set.ids.size());
        Matrix<float> inputs = set.attributes
                                   ? recoded(*set.attributes, data_.card.columns, set.path, plan_.warnings).values
                               : runner_ ? featuresOf(set, width, failures)
                                         : pixelsOf(set, width, failures);
        usable.clear();
        for (std::size_t i = 0; i < set.ids.size(); ++i) {
            if (failures[i].empty() && set.labels[i] < 0)
                failures[i] = set.path.string() + ", sample " + set.ids[i] + ": it has no class";
            if (failures[i].empty()) usable.push_back(i);
            if (!failures[i].empty()) data_.skipped.push_back({set.name, set.ids[i], failures[i]});
        }
        if (usable.empty())
            throw InputError(set.path, "none of its samples can be used. " + data_.skipped.back().reason);
        return {usable.size() == inputs.rows() ? std::move(inputs) : inputs.select(usable), select(set.labels, usable)};
    }

    Matrix<float> pixelsOf(const SetSource& set, std::size_t width, std::vector<std::string>& failures) const {
        constexpr std::size_t kBetweenReports = 512;
        Matrix<float> inputs(set.images.size(), width);
        for (std::size_t first = 0; first < inputs.rows(); first += kBetweenReports) {
            job_.report({"Reading " + set.name, first, inputs.rows()});
            parallelFor(
                std::min(kBetweenReports, inputs.rows() - first), 1, job_, [&](std::size_t i, std::size_t /*end*/) {
                    try {
                        inputs.setRow(first + i, preprocess(set.images[first + i].load(), data_.card.preprocessing,
                                                            static_cast<int>(data_.shape.input.front())));
                    } catch (const InputError& error) {
                        failures[first + i] = error.what();
                    }
                });
        }
        return inputs;
    }

    Matrix<float> featuresOf(const SetSource& set, std::size_t width, std::vector<std::string>& failures) const {
        Matrix<float> features(set.images.size(), width);
        std::size_t done = 0;
        const auto take = [&](const ImageRunner::Batch& batch) {
            for (const auto& [index, reason] : batch.failures) failures[index] = reason;
            for (std::size_t i = 0; i < batch.indices.size(); ++i) {
                features.setRow(batch.indices[i], batch.outputs.features.row(i));
                if (!batch.outputs.isFinite(i))
                    failures[batch.indices[i]] = set.ids[batch.indices[i]] + ": its features are not finite";
            }
            job_.report({"Running the model on " + set.name, done += batch.indices.size(), features.rows()});
        };
        runner_->run(set, take, job_);
        return features;
    }

    void holdOut(const Rows& usable) {
        const SetSource& source = plan_.data();
        const double validationShare = plan_.sets.size() > 1 ? 0 : request_.holdOut;
        Split split{rowRange(0, usable.size())};
        if (validationShare + request_.testShare > 0) {
            const TrainingSet all = std::move(data_.training);
            const auto images = source.images.empty() ? source.images : select(source.images, usable);
            split = splitByClass(all.labels, groupCopies(all, images, runner_ != nullptr, job_), validationShare,
                                 request_.testShare, request_.spec.seed);
            const auto part = [&](const Rows& rows) {
                return TrainingSet{all.inputs.select(rows), select(all.labels, rows)};
            };
            data_.training = part(split.training);
            data_.test = part(split.test);
            if (validationShare > 0) data_.validation = part(split.validation);
        }
        const auto keyOf = [&](std::size_t row) { return "data:" + source.ids[usable[row]]; };
        data_.trainingKeys = collect<std::string>(split.training, keyOf);
        data_.validationKeys = collect<std::string>(split.validation, keyOf);
        if (runner_)
            data_.firstInput.appendRow(
                normalised(runner_->viewOf(source.images[usable[split.training.front()]]), runner_->preprocessing()));
    }

    void addCoding() {
        for (int column = 0; column < std::ssize(data_.card.columns); ++column) {
            const std::vector<std::string>& words = data_.card.columns[column].levels;
            if (words.empty()) data_.shape.coding.push_back(standardising(data_.training.inputs, column));
            for (int level = 0; level < std::ssize(words); ++level) data_.shape.coding.push_back({column, level});
        }
        if (data_.shape.coding.empty())
            throw InputError(plan_.data().path, "the table has no attributes to learn from");
        if (data_.shape.coding.size() > kMostCodedInputs)
            throw InputError(plan_.data().path,
                             fmt::format("its numbers and different words are over {} inputs", kMostCodedInputs));
    }

    /// One scale for all, since centring would lose the direction that methods compare features by.
    void scaleFeatures() {
        const std::vector<float>& values = data_.training.inputs.values();
        const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
        if (squares > 0)
            data_.shape.inputScale = static_cast<float>(std::sqrt(squares / static_cast<double>(values.size())));
    }

    const TrainingRequest& request_;
    const Job& job_;
    Labelling labelling_;
    StudyPlan plan_;
    std::shared_ptr<const ImageRunner> runner_;
    TrainingData data_;
};

}  // namespace

TrainingData loadTrainingData(const TrainingRequest& request, const Job& job) {
    return Loader(request, job).load();
}

StudyPreview previewTraining(const TrainingRequest& request, const Job& job) {
    return previewBy([&](StudyPreview& preview) { Loader(request, job).fill(preview); });
}

}  // namespace beliefscope
