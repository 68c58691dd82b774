#include "core/run/assembly.h"

#include <fmt/core.h>

#include <chrono>

#include "core/inference/torch/gpu.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "core/open/attribute_study.h"
#include "core/open/fit_reader.h"
#include "core/open/labelling.h"
#include "core/run/pass_store.h"
#include "core/run/plan_model.h"
#include "core/study/study_checks.h"

namespace beliefscope {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto kLeastTimeBetweenPartials = std::chrono::milliseconds(300);

Study startStudy(const StudyPlan& plan, std::uint64_t seed) {
    Study study{.title = plan.title,
                .about = plan.about,
                .seed = seed,
                .classes = plan.classes.names,
                .savedFit = plan.savedFit,
                .warnings = plan.warnings};
    for (const SetSource& set : plan.sets) study.sets.push_back({.name = set.name, .role = set.role, .path = set.path});
    return study;
}

Study studyOfAttributes(StudyPlan plan, std::uint64_t seed) {
    Study study = startStudy(plan, seed);
    SetSource& data = plan.sets.front();
    study.ids = std::move(data.ids);
    study.labels = std::move(data.labels);
    study.images.resize(study.size());
    study.attributes = std::move(data.attributes.value());
    study.sets.front().end = study.size();
    study.isComplete = true;
    return study;
}

class Assembly {
public:
    Assembly(StudyPlan plan, PlanModel model, const Job& job, const PartialStudyHandler& onPartial)
        : plan_(std::move(plan)), model_(std::move(model)), job_(job), onPartial_(onPartial) {}

    Study run(const StudySpec& spec) {
        const std::vector<ModelRun> others = openMoreModels(plan_, model_, spec, job_);
        study_ = startStudy(plan_, spec.seed);
        study_.accelerator = gpuAccelerator(spec.device);
        describeModel();
        study_.models.insert(study_.models.end(), others.begin(), others.end());
        for (const SetSource& set : plan_.sets) imagesToRun_ += set.outputs ? 0 : set.images.size();
        std::size_t samples = 0;
        for (const SetSource& set : plan_.sets) samples += set.ids.size();
        study_.ids.reserve(samples);
        study_.images.reserve(samples);
        for (std::size_t index = 0; index < plan_.sets.size(); ++index) addSet(index);
        study_.isComplete = true;
        if (model_.network() != nullptr && model_.network()->device() != study_.model().device) {
            study_.models.front().device = model_.network()->device();
            warn("The GPU ran out of memory, so the network went on on the CPU.");
        }
        for (const std::string& warning : checkStudy(study_)) warn(warning);
        return std::move(study_);
    }

private:
    void describeModel() {
        ModelRun& model = study_.models.emplace_back();
        model.prior = plan_.prior;
        model.prototypes = plan_.prototypes;
        if (model_.network() == nullptr) return;
        study_.passes = std::make_shared<PassStore>(plan_.savedFit.get());
        model.forRows = model_.forRows;
        model.fingerprint = model_.fingerprint;
        model.name = plan_.model.filename().string();
        model.device = model_.network()->device();
        model.runner = model_.runner;
        if (model_.runner) model.preprocessing = describePreprocessing(plan_, *model_.runner);
        if (!plan_.data().outputs) model.lastLayer = model_.network()->lastLayer;
    }

    void warn(const std::string& warning) {
        if (std::count(study_.warnings.begin(), study_.warnings.end(), warning) == 0)
            study_.warnings.push_back(warning);
    }

    void addSet(std::size_t index) {
        SetSource& source = plan_.sets[index];
        if (source.attributes) source.outputs = model_.forRows->run(source.attributes->values);
        if (source.outputs) {
            addSamples(index, rowRange(0, source.ids.size()), std::move(*source.outputs));
            source = {.name = source.name, .role = source.role, .path = source.path};  // its rows are the study's now
        } else {
            const auto take = [&](const ImageRunner::Batch& batch) { addBatch(index, batch); };
            if (const auto warning = model_.runner->run(source, take, job_)) warn(*warning);
        }
        if (study_.sets[index].size() == 0) {
            throw InputError(source.path, "none of its samples can be used. " + study_.skipped.back().reason);
        }
        if (source.role == Role::Reference && study_.inDomainRows(study_.sets[index]).empty()) {
            throw InputError(source.path,
                             "all its samples are labelled out-of-domain, so it cannot be the reference set");
        }
    }

    void addBatch(std::size_t index, const ImageRunner::Batch& batch) {
        const SetSource& source = plan_.sets[index];
        for (const auto& [sample, reason] : batch.failures)
            study_.skipped.push_back({source.name, source.ids[sample], reason});
        addSamples(index, batch.indices, batch.outputs);
        imagesRun_ += batch.indices.size() + batch.failures.size();
        study_.models.front().cached += batch.fromCache;
        const bool ran = batch.fromCache < batch.indices.size();
        job_.report({(ran ? "Running the network on " : "Reading the cached outputs of ") + source.name, imagesRun_,
                     imagesToRun_});
        if (ran) publish();
    }

    void addSamples(std::size_t index, const Rows& samples, Outputs outputs) {
        const SetSource& source = plan_.sets[index];
        Outputs& all = study_.models.front().outputs;
        if (samples.empty()) return;
        requireSameForm(source, outputs);
        reconcileFeatures(source, outputs);
        const bool isFirst = study_.size() == 0;
        Rows finite;
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::string& id = source.ids[samples[i]];
            if (!outputs.isFinite(i)) {
                const std::string where = source.path.string() + ", sample " + id;
                study_.skipped.push_back({source.name, id, where + ": its outputs are missing, NaN or infinite"});
                continue;
            }
            for (const Category& category : source.categories)
                categoryNamed(category.name()).set(study_.size(), category.at(samples[i]));
            study_.ids.push_back(id);
            study_.labels.push_back(source.labels[samples[i]]);
            study_.images.push_back(source.images.empty() ? ImageSource() : source.images[samples[i]]);
            if (model_.forRows) addAttributes(source, samples[i]);
            finite.push_back(i);
        }
        all.fromProbabilities = outputs.fromProbabilities;
        if (isFirst && finite.size() == outputs.size()) {
            all = std::move(outputs);
        } else {
            for (const std::size_t i : finite) {
                all.logits.appendRow(outputs.logits.row(i));
                all.features.appendRow(hasDroppedFeatures_ ? std::span<const float>() : outputs.features.row(i));
            }
        }
        study_.sets[index].end = study_.size();
        for (std::size_t later = index + 1; later < study_.sets.size(); ++later) {
            study_.sets[later].begin = study_.sets[later].end = study_.size();
        }
    }

    /// A saved fit's rows have none.
    void addAttributes(const SetSource& source, std::size_t sample) {
        const std::vector<float> none(model_.forRows->inputShape.front());
        study_.attributes.values.appendRow(source.attributes ? source.attributes->values.row(sample) : none);
    }

    Category& categoryNamed(const std::string& name) {
        for (Category& category : study_.categories) {
            if (category.name() == name) return category;
        }
        return study_.categories.emplace_back(name);
    }

    void requireSameForm(const SetSource& source, const Outputs& outputs) const {
        if (study_.size() == 0 || outputs.fromProbabilities == study_.outputs().fromProbabilities) return;
        const auto formOf = [](const Outputs& some) { return some.fromProbabilities ? "probabilities" : "logits"; };
        throw InputError(source.path,
                         fmt::format("it gives {}, and {} gives {}; save every set in the same form", formOf(outputs),
                                     plan_.sets.front().path.string(), formOf(study_.outputs())));
    }

    /// Samples can be compared only by features that all of them have.
    void reconcileFeatures(const SetSource& source, const Outputs& outputs) {
        ModelRun& model = study_.models.front();
        const std::size_t width = model.outputs.features.columns();
        if (hasDroppedFeatures_ || study_.size() == 0 || outputs.features.columns() == width) return;
        study_.warnings.push_back(fmt::format("Features are not used: {} has {} a sample, and {} has {}.", source.name,
                                              outputs.features.columns(), study_.sets.front().name, width));
        model.outputs.features = Matrix<float>(study_.size(), 0);
        model.lastLayer.reset();
        model.prototypes.reset();
        hasDroppedFeatures_ = true;
    }

    /// A large copy must be half as large again as the last, and none is made in the second half, where it would
    /// double the memory that the run needs.
    bool isWorthCopying() const {
        constexpr std::size_t kSmall = 10'000;
        return imagesRun_ < kSmall || (2 * imagesRun_ >= 3 * imagesPublished_ && 2 * imagesRun_ <= imagesToRun_);
    }

    /// The pause grows with the cost of a copy, so that copies never take more than a twentieth of the run.
    void publish() {
        const auto start = Clock::now();
        if (!onPartial_ || study_.size() == 0 || start < nextPartial_ || imagesRun_ == imagesToRun_) return;
        if (!isWorthCopying()) return;
        imagesPublished_ = imagesRun_;
        onPartial_(study_);
        nextPartial_ = start + std::max<Clock::duration>(kLeastTimeBetweenPartials, 20 * (Clock::now() - start));
    }

    StudyPlan plan_;
    PlanModel model_;
    const Job& job_;
    const PartialStudyHandler& onPartial_;

    Study study_;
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
    if (!spec.fit.empty()) takeSavedFit(plan, spec);
    if (spec.givesEvidence && !plan.prior) plan.prior.emplace();
    PlanModel model = openPlanModel(plan, spec, job);
    if (plan.savedFit)
        requireSameModel(plan, model.fingerprint, model.runner ? &model.runner->preprocessing() : nullptr);
    const int classCount = commonClassCount(plan, model);
    labelSets(plan, classCount, spec);
    if (classCount == 0) return studyOfAttributes(std::move(plan), spec.seed);
    const bool runsNetwork = model.network() != nullptr;
    Study study = Assembly(std::move(plan), std::move(model), job, onPartial).run(spec);
    if (runsNetwork && spec.device == Device() && gpuSupport().hasDriver && gpuSupport().deviceCount == 0) {
        study.warnings.push_back("The GPU is not used: " + gpuSupport().whyNone + ".");
    }
    return study;
}

}  // namespace beliefscope
