#include "core/run/pass_store.h"

#include <cmath>

#include "core/run/network_passes.h"
#include "core/run/runner.h"
#include "core/study/saved_fit.h"

namespace beliefscope {
namespace {

using Kind = Passes::Kind;

/// Returns the logits of one of the study's models, or the summaries of `passes` if there are any.
Matrix<float> runOn(std::size_t index, const Study& study, const SampleSet& set, const Rows& rows, const Passes& passes,
                    const Job& job) {
    const LiveModel& model = study.runner->models[index];
    if (model.forRows) {
        const Matrix<float> inputs = study.attributes().values.select(rows);
        return passes.kind == Kind::None ? model.forRows->run(inputs).logits
                                         : runPasses(*model.forRows, inputs, passes, {}, job);
    }
    // The cache drops what a run does not ask for, so only a whole set may use it.
    const bool isWhole = study.isComplete && rows.size() == set.size();
    const SetSource source{.path = isWhole ? set.path : "",
                           .ids = select(study.samples.ids, rows),
                           .images = select(study.samples.images, rows)};
    Matrix<float> all;
    const auto take = [&](const ImageRunner::Batch& batch) {
        if (!batch.failures.empty()) throw InputError(batch.failures.front().second);
        for (std::size_t i = 0; i < batch.outputs.size(); ++i) all.appendRow(batch.outputs.logits.row(i));
        job.report({"Further passes of " + study.models[index].name, rows.front() + all.rows(), study.size()});
    };
    model.forImages->run(source, take, job, passes);
    return all;
}

Matrix<float> summaryOf(const Study& study, const SampleSet& set, const Rows& rows, const Passes& passes,
                        const Job& job) {
    if (passes.kind != Kind::Ensemble) return runOn(study.modelIndex, study, set, rows, passes, job);
    PassTally tally;
    tally.add(study.outputs().logits.select(rows));
    for (std::size_t m = 1; m < study.models.size(); ++m) tally.add(runOn(m, study, set, rows, {}, job));
    return tally.summary();
}

void requireFinite(const Matrix<float>& summary) {
    if (!std::ranges::all_of(summary.values(), [](float value) { return std::isfinite(value); }))
        throw InputError("a further pass through the network gave outputs that are NaN or infinite");
}

bool canRunAgain(const Study& study, const SampleSet& set) {
    if (set.role == Role::Reference && study.fit) return false;
    return study.runner->models.front().forRows || study.hasImages(set);
}

/// Returns whether the set is a reference set that was replaced by samples from elsewhere.
bool isUnused(const Study& study, const SampleSet& set) {
    return set.role == Role::Reference && study.labels.reference && study.labels.reference->front() >= set.end;
}

/// Stands in for the passes of rows that nothing reads.
Matrix<float> singlePassOf(const Study& study, const Rows& rows) {
    PassTally tally;
    tally.add(study.outputs().logits.select(rows));
    return tally.summary();
}

}  // namespace

std::optional<std::string> lackForPasses(const Study& study, const Passes& passes) {
    if (passes.kind == Kind::None) return std::nullopt;
    if (passes.kind == Kind::Ensemble && study.models.size() < 2) return "two or more model files";
    if (runnerOf(study).models.empty())
        return study.model().onPoints ? "a model of images" : "the model, and this study has only its outputs";
    const LiveModel& model = study.runner->models[study.modelIndex];
    if (study.model().head && passes.kind != Kind::Augmented && passes.kind != Kind::Patches)
        return "a model that has been exported with its learned classes";
    if (passes.kind == Kind::Dropout && !model.network()->hasDropout)
        return model.network()->hasGradients ? "a model that has dropout"
                                             : "a model that has dropout, which an ONNX model has lost";
    if (passes.kind == Kind::Perturbed && passes.step != 0 && !model.network()->hasGradients)
        return "gradients, which an ONNX model does not give";
    if (!model.forImages && passes.kind != Kind::Dropout && passes.kind != Kind::Ensemble) return "a model of images";
    if (passes.kind == Kind::Patches && (study.reference() == nullptr || study.fit)) return "a reference set of images";
    for (std::size_t index = 0; index < study.samples.sets.size(); ++index) {
        const SampleSet& set = study.samples.sets[index];
        if (set.size() > study.runner->passes->known(passes, index).rows() && !isUnused(study, set) &&
            !canRunAgain(study, set))
            return "to run every sample again, and " + set.name + " has only outputs";
    }
    return std::nullopt;
}

PassStore::PassStore(const SavedFit* fit) {
    if (fit != nullptr) keep({fit->passes, 0, fit->summaries});
}

SharedMatrix PassStore::known(const Passes& passes, std::size_t set) const {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.passes == passes && entry.set == set; });
    return found == entries_.end() ? SharedMatrix() : found->summaries;
}

void PassStore::keep(Entry entry) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& old) { return old.passes == entry.passes && old.set == entry.set; });
    entry.passes.summarise = nullptr;  // it holds a bank of patches
    entries_.push_back(std::move(entry));
}

SharedMatrix PassStore::of(const Study& study, const Passes& passes, const Job& job) {
    SharedMatrix all;
    for (std::size_t index = 0; index < study.samples.sets.size(); ++index) {
        const SampleSet& set = study.samples.sets[index];
        SharedMatrix own = isUnused(study, set) ? singlePassOf(study, set.rows()) : known(passes, index);
        if (own.rows() < set.size()) {
            Matrix<float> more = summaryOf(study, set, rowRange(set.begin + own.rows(), set.end), passes, job);
            requireFinite(more);
            own.append(std::move(more));
            // The studies that share this store may have different added images, so their passes are not kept.
            if (set.role != Role::Added) keep({passes, index, own});
        }
        all.append(own.select(rowRange(0, set.size())));
    }
    return all;
}

Outputs runViews(const Study& study, const Passes& passes, std::size_t count,
                 const std::function<Image(std::size_t)>& makeView, const Job& job) {
    const bool isEnsemble = passes.kind == Kind::Ensemble;
    Outputs outputs = imageRunnerOf(study)->runViews(count, makeView, job, isEnsemble ? Passes() : passes);
    if (!isEnsemble) return outputs;
    PassTally tally;
    tally.add(outputs.logits);
    for (const LiveModel& model : std::span(study.runner->models).subspan(1)) {
        const auto ownView = [&](std::size_t index) {
            return model.forImages->viewOf({.view = std::make_shared<const Image>(makeView(index))});
        };
        tally.add(model.forImages->runViews(count, ownView, job).logits);
    }
    outputs.passes = tally.summary();
    return outputs;
}

}  // namespace beliefscope
