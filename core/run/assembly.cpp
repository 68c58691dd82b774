#include "core/run/assembly.h"

#include <fmt/core.h>

#include <chrono>
#include <utility>

#include "core/inference/nvidia_driver.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "core/open/attribute_study.h"
#include "core/open/fit_reader.h"
#include "core/open/labelling.h"
#include "core/run/plan_model.h"
#include "core/run/recovered_layer.h"
#include "core/study/study_checks.h"

namespace beliefscope {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kLeastTimeBetweenPartials = std::chrono::milliseconds(300);
constexpr std::size_t kMostRowsInChunk = 16'384;

/// Builds a study set by set, and runs the network on the sets that have no outputs yet.
class Assembly {
public:
    Assembly(StudyPlan plan, LiveModel model, const Job& job, const PartialStudyHandler& onPartial)
        : plan_(std::move(plan)), model_(std::move(model)), job_(job), onPartial_(onPartial) {}

    Study run(const StudySpec& spec) {
        start(spec);
        for (const SetSource& set : plan_.sets) imagesToRun_ += set.outputs ? 0 : set.images.size();
        for (std::size_t index = 0; index < plan_.sets.size(); ++index) addSet(index);
        study_.samples.columns = std::make_shared<const Columns>(std::move(columns_));
        study_.isComplete = true;
        if (model_.network() != nullptr) study_.models.front().device = model_.network()->device();
        study_.runner->addWarnings(study_.warnings);
        for (const std::string& warning : checkStudy(study_)) warn(warning);
        return std::move(study_);
    }

private:
    /// Rows that are not in the study yet. They join it as one chunk.
    struct Pending {
        std::vector<std::string> ids;
        std::vector<ImageSource> images;
        std::vector<int> labels;
        Outputs outputs;
    };

    void start(const StudySpec& spec) {
        study_ = emptyStudyOf(plan_, spec.seed);
        study_.models.push_back(describeModel());
        Runner runner{.recovered = std::make_shared<RecoveredLayer>(),
                      .accelerator = gpuAccelerator(spec.device),
                      .usesCache = spec.usesCache};
        if (model_.network() != nullptr) {
            runner.models = {model_};
            runner.passes = std::make_shared<PassStore>(plan_.savedFit.get());
            openMoreModels(plan_, spec, runner, study_, job_);
        }
        study_.runner = std::make_shared<const Runner>(std::move(runner));
        study_.warnings = plan_.warnings;
    }

    ModelOutputs describeModel() const {
        ModelOutputs model{.prototypes = plan_.prototypes, .prior = plan_.prior, .isBackbone = plan_.isBackbone()};
        if (plan_.savedFit) model.addedClasses = plan_.savedFit->addedClasses;
        if (!model.isBackbone) model.classes = plan_.classes.names;
        if (model_.network() == nullptr) return model;
        model.name = plan_.model.filename().string();
        model.fingerprint = model_.fingerprint;
        model.engine = model_.network()->engine;
        model.device = model_.network()->device();
        if (model_.forImages) model.preprocessing = describePreprocessing(plan_, *model_.forImages);
        if (!plan_.data().outputs) model.lastLayer = shared(model_.network()->lastLayer);
        return model;
    }

    void warn(const std::string& warning) {
        if (std::ranges::count(study_.warnings, warning) == 0) study_.warnings.push_back(warning);
    }

    void addSet(std::size_t index) {
        SetSource& source = plan_.sets[index];
        if (source.attributes) source.outputs = model_.forRows->run(source.attributes->values);
        if (source.outputs) {
            addSamples(source, rowRange(0, source.ids.size()), std::move(*source.outputs));
            source = {.name = source.name, .role = source.role, .path = source.path};  // frees its lists
        } else {
            const auto take = [&](const ImageRunner::Batch& batch) { addBatch(index, batch); };
            if (const auto warning = model_.forImages->run(source, take, job_)) warn(*warning);
        }
        sealChunk(index);
        if (study_.sets[index].size() == 0)
            throw InputError(source.path, "none of its samples can be used. " + study_.skipped.back().reason);
        if (const std::size_t end = study_.size(); source.role == Role::Reference && plan_.savedFit)
            study_.labels.training = rowRange(end - std::min(end, plan_.savedFit->trainingSamples), end);
        if (source.role == Role::Reference && study_.inDomainRows(study_.sets[index]).empty())
            throw InputError(source.path,
                             "all its samples are labelled out-of-domain, so it cannot be the reference set");
    }

    void addBatch(std::size_t index, const ImageRunner::Batch& batch) {
        const SetSource& source = plan_.sets[index];
        for (const auto& [sample, reason] : batch.failures)
            study_.skipped.push_back({source.name, source.ids[sample], reason});
        addSamples(source, batch.indices, batch.outputs);
        imagesRun_ += batch.indices.size() + batch.failures.size();
        study_.models.front().cached += batch.fromCache;
        const bool ran = batch.fromCache < batch.indices.size();
        job_.report(
            {std::string(ran ? "Running the network" : "Reading the cached outputs") + " (now on " + source.name + ")",
             imagesRun_, imagesToRun_});
        if (pending_.ids.size() >= kMostRowsInChunk) sealChunk(index);
        if (ran && isTimeToPublish()) publish(index);
    }

    void addSamples(const SetSource& source, const Rows& samples, Outputs outputs) {
        if (samples.empty()) return;
        requireSameForm(source, outputs);
        reconcileFeatures(source, outputs);
        if (source.outputs) pending_.ids.reserve(samples.size());
        if (source.outputs) pending_.images.reserve(samples.size());
        Rows finite;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::string& id = source.ids[samples[i]];
            if (!outputs.isFinite(i)) {
                const std::string where = source.path.string() + ", sample " + id;
                study_.skipped.push_back({source.name, id, where + ": its outputs are missing, NaN or infinite"});
                continue;
            }
            addColumns(source, samples[i]);
            pending_.ids.push_back(id);
            pending_.labels.push_back(source.labels[samples[i]]);
            pending_.images.push_back(source.images.empty() ? ImageSource() : source.images[samples[i]]);
            if (ImageSource& image = pending_.images.back(); !source.outputs) image.stamp = stampOf(image.file);
            finite.push_back(i);
        }
        if (hasDroppedFeatures_) outputs.features = Matrix<float>(outputs.size(), 0);
        if (pending_.outputs.size() == 0 && finite.size() == outputs.size()) {
            pending_.outputs = std::move(outputs);
        } else {
            for (const std::size_t i : finite) pending_.outputs.append(outputs, i);
        }
    }

    void addColumns(const SetSource& source, std::size_t sample) {
        for (const Category& category : source.categories) {
            auto own = std::ranges::find(columns_.categories, category.name(), &Category::name);
            if (own == columns_.categories.end()) own = columns_.categories.emplace(own, category.name());
            own->set(study_.size() + pending_.ids.size(), category.at(sample));
        }
        if (!model_.forRows) return;
        const std::vector<float> none(model_.forRows->inputShape.front());  // for the rows of a saved fit
        columns_.attributes.values.appendRow(source.attributes ? source.attributes->values.row(sample) : none);
    }

    /// Moves the pending rows to the end of set `index`.
    void sealChunk(std::size_t index) {
        Pending chunk = std::exchange(pending_, {});
        study_.samples.ids.append(std::move(chunk.ids));
        study_.samples.images.append(std::move(chunk.images));
        study_.labels.given.append(std::move(chunk.labels));
        study_.models.front().outputs.append(std::move(chunk.outputs));
        std::vector<SampleSet>& sets = study_.samples.sets;
        sets[index].end = study_.size();
        for (SampleSet& later : std::span(sets).subspan(index + 1)) later.begin = later.end = study_.size();
        study_.regroup();
    }

    void requireSameForm(const SetSource& source, const Outputs& outputs) const {
        const bool known = study_.outputs().fromProbabilities;
        if (study_.size() == 0 || outputs.fromProbabilities == known) return;
        const auto formOf = [](bool fromProbabilities) { return fromProbabilities ? "probabilities" : "logits"; };
        throw InputError(source.path, fmt::format("it gives {}, and {} gives {}; save every set in the same form",
                                                  formOf(!known), plan_.sets.front().path.string(), formOf(known)));
    }

    /// Drops all the features if the sets' widths differ, because such features cannot be compared.
    void reconcileFeatures(const SetSource& source, const Outputs& outputs) {
        ModelOutputs& model = study_.models.front();
        const std::size_t width = model.outputs.features.columns();
        if (hasDroppedFeatures_ || study_.size() == 0 || outputs.features.columns() == width) return;
        if (model.isBackbone)
            throw InputError(source.path, fmt::format("it has {} features a sample, and {} has {}",
                                                      outputs.features.columns(), study_.sets.front().name, width));
        study_.warnings.push_back(fmt::format("Features are not used: {} has {} a sample, and {} has {}.", source.name,
                                              outputs.features.columns(), study_.sets.front().name, width));
        model.outputs.features = {};
        model.lastLayer.reset();
        model.prototypes.reset();
        hasDroppedFeatures_ = true;
    }

    /// Each partial study is analysed, which takes time and memory from the run. So a large one must be half as large
    /// again as the last, and none is published in the second half of the run.
    bool isTimeToPublish() const {
        constexpr std::size_t kSmall = 10'000;
        return onPartial_ && study_.size() + pending_.ids.size() > 0 && imagesRun_ < imagesToRun_ &&
               Clock::now() >= nextPartial_ &&
               (imagesRun_ < kSmall || (2 * imagesRun_ >= 3 * imagesPublished_ && 2 * imagesRun_ <= imagesToRun_));
    }

    void publish(std::size_t index) {
        sealChunk(index);
        study_.samples.columns = std::make_shared<const Columns>(columns_);
        imagesPublished_ = imagesRun_;
        nextPartial_ = Clock::now() + kLeastTimeBetweenPartials;
        onPartial_(study_);
    }

    StudyPlan plan_;
    LiveModel model_;
    const Job& job_;
    const PartialStudyHandler& onPartial_;
    Study study_;
    Pending pending_;
    Columns columns_;
    std::size_t imagesToRun_ = 0;
    std::size_t imagesRun_ = 0;
    std::size_t imagesPublished_ = 0;
    bool hasDroppedFeatures_ = false;
    Clock::time_point nextPartial_;
};

}  // namespace

Study assembleStudy(StudyPlan plan, const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    if (spec.classifiesTable && spec.fit.empty() && plan.model.empty() && plan.data().attributes)
        return studyToClassify(std::move(plan), spec);
    if (!spec.fit.empty() && !plan.isBackbone()) takeSavedFit(plan, spec);
    if (plan.isBackbone() && !(spec.fit.empty() && spec.moreModels.empty()))
        plan.warnings.emplace_back("The model serves as a backbone, so no saved fit and no ensemble is used.");
    if (spec.givesEvidence && !plan.prior) plan.prior.emplace();
    LiveModel model = openPlanModel(plan, spec, job);
    if (plan.savedFit)
        requireSameModel(plan, model.fingerprint, model.forImages ? &model.forImages->preprocessing() : nullptr);
    const int classCount = commonClassCount(plan, model);
    labelSets(plan, classCount, spec);
    if (classCount == 0 && plan.data().attributes && model.network() == nullptr)
        return studyToPlot(std::move(plan), spec.seed);
    const bool runsNetwork = model.network() != nullptr;
    Study study = Assembly(std::move(plan), std::move(model), job, onPartial).run(spec);
    if (runsNetwork && spec.device == Device() && nvidiaDriver() && chooseDevice({}) == kCpu)
        study.warnings.push_back("The GPU is not used: " + whyNoGpu() + '.');
    return study;
}

}  // namespace beliefscope
