#include "core/study/assembly.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "core/network/device.h"
#include "core/study/image_runner.h"
#include "core/study/labelling.h"
#include "core/study/study_checks.h"

namespace beliefscope {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto kLeastTimeBetweenPartials = std::chrono::milliseconds(300);

bool isFinite(std::span<const float> values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return std::isfinite(value); });
}

class Assembly {
public:
    Assembly(StudyPlan plan, const Job& job, const PartialStudyHandler& onPartial)
        : plan_(std::move(plan)), job_(job), onPartial_(onPartial) {}

    Study run(const StudySpec& spec) {
        openModel(spec.device);
        labelSets(plan_, commonClassCount());
        begin(spec.seed);
        for (std::size_t index = 0; index < plan_.sets.size(); ++index) addSet(index);
        study_.isComplete = true;
        for (std::string& warning : checkStudy(study_)) study_.warnings.push_back(std::move(warning));
        return std::move(study_);
    }

private:
    void openModel(const std::string& device) {
        for (const SetSource& set : plan_.sets) {
            if (set.outputs) continue;
            if (plan_.model.empty())
                throw InputError(set.path, "images need a model to classify them, and none was given");
            imagesToRun_ += set.images.size();
        }
        if (imagesToRun_ > 0) {
            job_.report({"Loading the model"});
            runner_.emplace(plan_, device);
        } else if (!plan_.model.empty()) {
            plan_.warnings.push_back(plan_.model.string() + " is not used: every set is saved outputs.");
        }
    }

    int commonClassCount() const {
        const int count = runner_ ? runner_->network().classCount() : plan_.sets.front().outputs->classCount();
        for (const SetSource& set : plan_.sets) {
            if (!set.outputs || set.outputs->classCount() == count) continue;
            throw InputError(set.path, fmt::format("it has {} classes, and {} has {}", set.outputs->classCount(),
                                                   (runner_ ? plan_.model : plan_.sets.front().path).string(), count));
        }
        return count;
    }

    void begin(std::uint64_t seed) {
        study_ = {.title = plan_.title, .about = plan_.about, .seed = seed, .classes = plan_.classes};
        study_.warnings = plan_.warnings;
        for (const SetSource& set : plan_.sets) study_.sets.push_back({set.name, set.role});
        ModelRun& model = study_.models.emplace_back();
        if (!runner_) return;
        model.name = plan_.model.filename().string();
        model.device = runner_->network().device();
        model.preprocessing = runner_->preprocessing().description();
        model.lastLayer = runner_->network().lastLayer();
    }

    void addSet(std::size_t index) {
        SetSource& source = plan_.sets[index];
        if (source.outputs) {
            addSamples(index, rowRange(0, source.ids.size()), *source.outputs);
            source.outputs.reset();
        } else {
            runner_->run(
                source.images, [&](const ImageRunner::Batch& batch) { addBatch(index, batch); }, job_);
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
        job_.report({"Running the network on " + source.name, imagesRun_, imagesToRun_});
        publish();
    }

    void addSamples(std::size_t index, const Rows& samples, const Outputs& outputs) {
        const SetSource& source = plan_.sets[index];
        Outputs& all = study_.models.front().outputs;
        if (samples.empty()) return;
        requireSameForm(source, outputs);
        reconcileFeatures(source, outputs);
        for (std::size_t i = 0; i < samples.size(); ++i) {
            const std::string& id = source.ids[samples[i]];
            if (!isFinite(outputs.logits.row(i)) || !isFinite(outputs.features.row(i))) {
                const std::string where = source.path.string() + ", sample " + id;
                study_.skipped.push_back({source.name, id, where + ": the model's outputs are NaN or infinite"});
                continue;
            }
            study_.ids.push_back(id);
            study_.labels.push_back(source.labels[samples[i]]);
            study_.images.push_back(source.images.empty() ? ImageSource() : source.images[samples[i]]);
            all.logits.appendRow(outputs.logits.row(i));
            all.features.appendRow(hasDroppedFeatures_ ? std::span<const float>() : outputs.features.row(i));
        }
        all.fromProbabilities = outputs.fromProbabilities;
        study_.sets[index].end = study_.size();
        for (std::size_t later = index + 1; later < study_.sets.size(); ++later) {
            study_.sets[later].begin = study_.sets[later].end = study_.size();
        }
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
        hasDroppedFeatures_ = true;
    }

    /// The pause grows with the cost of a copy, so that copies never take more than a twentieth of the run.
    void publish() {
        const auto start = Clock::now();
        if (!onPartial_ || study_.size() == 0 || start < nextPartial_ || imagesRun_ == imagesToRun_) return;
        onPartial_(study_);
        nextPartial_ = start + std::max<Clock::duration>(kLeastTimeBetweenPartials, 20 * (Clock::now() - start));
    }

    StudyPlan plan_;
    const Job& job_;
    const PartialStudyHandler& onPartial_;
    std::optional<ImageRunner> runner_;
    Study study_;
    std::size_t imagesToRun_ = 0;
    std::size_t imagesRun_ = 0;
    bool hasDroppedFeatures_ = false;
    Clock::time_point nextPartial_;
};

}  // namespace

Study assembleStudy(StudyPlan plan, const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    const bool runsNetwork = !plan.model.empty();
    Study study = Assembly(std::move(plan), job, onPartial).run(spec);
    if (runsNetwork && spec.device == "auto" && gpuSupport().hasDriver && gpuSupport().deviceCount == 0) {
        study.warnings.push_back("The GPU is not used: " + gpuSupport().whyNone + ".");
    }
    return study;
}

}  // namespace beliefscope
