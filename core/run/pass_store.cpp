#include "core/run/pass_store.h"

#include <cmath>

#include "core/run/image_runner.h"
#include "core/run/network_passes.h"
#include "core/study/saved_fit.h"

namespace beliefscope {
namespace {

using Kind = Passes::Kind;

/// Logits, or with passes their summaries.
Matrix<float> runOn(const ModelRun& model, const Study& study, const SampleSet& set, const Rows& rows,
                    const Passes& passes, const Job& job) {
    if (model.forRows) {
        const Matrix<float> inputs = study.attributes.values.select(rows);
        return passes.kind == Kind::None ? model.forRows->run(inputs).logits
                                         : runPasses(*model.forRows, inputs, passes, {}, job);
    }
    // The cache drops what a run does not ask for, so only a whole set may use it.
    const bool isWhole = study.isComplete && rows.size() == set.size();
    const SetSource source{
        .path = isWhole ? set.path : "", .ids = select(study.ids, rows), .images = select(study.images, rows)};
    Matrix<float> all;
    const auto take = [&](const ImageRunner::Batch& batch) {
        if (!batch.failures.empty()) throw InputError(batch.failures.front().second);
        for (std::size_t i = 0; i < batch.outputs.size(); ++i) all.appendRow(batch.outputs.logits.row(i));
        job.report({"Further passes of " + model.name, rows.front() + all.rows(), study.size()});
    };
    model.runner->run(source, take, job, passes);
    return all;
}

Matrix<float> summaryOf(const Study& study, const SampleSet& set, const Rows& rows, const Passes& passes,
                        const Job& job) {
    if (passes.kind != Kind::Ensemble) return runOn(study.model(), study, set, rows, passes, job);
    PassTally tally;
    tally.add(study.outputs().logits.select(rows));
    for (const ModelRun& model : std::span(study.models).subspan(1)) tally.add(runOn(model, study, set, rows, {}, job));
    return tally.summary();
}

void requireFinite(const Matrix<float>& summary) {
    if (!std::ranges::all_of(summary.values(), [](float value) { return std::isfinite(value); }))
        throw InputError("a further pass through the network gave outputs that are NaN or infinite");
}

bool canRunAgain(const Study& study, const SampleSet& set) {
    if (set.role == Role::Reference && study.savedFit) return false;
    return study.model().forRows ||
           std::ranges::all_of(std::span(study.images).subspan(set.begin, set.size()), &ImageSource::exists);
}

}  // namespace

std::optional<std::string> lackForPasses(const Study& study, const Passes& passes) {
    if (passes.kind == Kind::None) return std::nullopt;
    if (passes.kind == Kind::Ensemble && study.models.size() < 2) return "two or more model files";
    if (!study.passes)
        return study.model().onPoints ? "a model of images" : "the model, and this study has only its outputs";
    const ModelRun& model = study.model();
    if (passes.kind == Kind::Dropout && !(model.runner ? model.runner->network() : *model.forRows).hasDropout)
        return "a model that has dropout";
    if (!model.runner && (passes.kind == Kind::Augmented || passes.kind == Kind::Perturbed)) return "a model of images";
    for (const SampleSet& set : study.sets) {
        if (set.end > study.passes->rowsKnown(passes) && !canRunAgain(study, set))
            return "to run every sample again, and " + set.name + " has only outputs";
    }
    return std::nullopt;
}

PassStore::PassStore(const SavedFit* fit) {
    if (fit != nullptr && !fit->summaries.empty()) knownOf(fit->passes) = fit->summaries;
}

Matrix<float>& PassStore::knownOf(const Passes& passes) {
    const auto found = std::ranges::find(known_, passes, &decltype(known_)::value_type::first);
    return (found != known_.end() ? *found : known_.emplace_back(passes, Matrix<float>())).second;
}

std::size_t PassStore::rowsKnown(const Passes& passes) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(known_, passes, &decltype(known_)::value_type::first);
    return found == known_.end() ? 0 : found->second.rows();
}

Matrix<float> PassStore::of(const Study& study, const Passes& passes, const Job& job) {
    std::unique_lock lock(mutex_);
    Matrix<float> all = knownOf(passes);
    lock.unlock();
    // Added images differ between the states of a study that share this store, so theirs are not kept.
    for (const SampleSet& set : study.sets) {
        if (set.end <= all.rows()) continue;
        const Matrix<float> more = summaryOf(study, set, rowRange(all.rows(), set.end), passes, job);
        requireFinite(more);
        for (std::size_t i = 0; i < more.rows(); ++i) all.appendRow(more.row(i));
        const std::scoped_lock keeping(mutex_);
        if (set.role != Role::Added && all.rows() > knownOf(passes).rows()) knownOf(passes) = all;
    }
    return all.select(rowRange(0, study.size()));
}

Outputs runViews(const Study& study, const Passes& passes, std::size_t count,
                 const std::function<Image(std::size_t)>& makeView, const Job& job) {
    const bool isEnsemble = passes.kind == Kind::Ensemble;
    Outputs outputs = study.model().runner->runViews(count, makeView, job, isEnsemble ? Passes() : passes);
    if (!isEnsemble) return outputs;
    PassTally tally;
    tally.add(outputs.logits);
    for (const ModelRun& model : std::span(study.models).subspan(1)) {
        const auto ownView = [&](std::size_t index) {
            return model.runner->viewOf({.view = std::make_shared<const Image>(makeView(index))});
        };
        tally.add(model.runner->runViews(count, ownView, job).logits);
    }
    outputs.passes = tally.summary();
    return outputs;
}

}  // namespace beliefscope
