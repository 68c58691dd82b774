#include "core/analysis/method_run.h"

#include <fmt/core.h>

#include "core/base/parallel.h"
#include "core/metrics/calibration.h"
#include "core/patches/patch_passes.h"
#include "core/run/recovered_layer.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

constexpr std::size_t kFolds = 5;
/// The most samples in one fold's fit. More would not improve it, and each fit copies its samples' features.
constexpr std::size_t kMostInFold = 100'000;
/// A head is cross-fitted only until a random sample has a label, and again for each label until then.
constexpr std::size_t kMostInFoldOfHead = 300;

std::shared_ptr<const FittedMethod> fitOn(const SharedOutputs& outputs, Rows rows, const Study& study,
                                          const MethodRun& run, const LinearLayer& last, const Job& job) {
    return run.method->fit(
        {outputs, study.allLabels(), std::move(rows), study.classes(), run.parameters, study.seed, job, run.heldOut,
         last, study.model().prior.value_or(EvidencePrior()), study.model().prototypes, runnerOf(study).accelerator,
         run.basis == FitBasis::NotNeeded ? Repeats() : run.plan.repeatsIn(study, job), run.plan.isByClass,
         run.basis == FitBasis::CrossFit, study.labels.training, study.model().addedClasses});
}

/// Returns the study's outputs, with any further passes that the run needs.
SharedOutputs outputsFor(const MethodRun& run, const Study& study, const Job& job) {
    SharedOutputs outputs = study.outputs();
    if (run.passes.kind != Passes::Kind::None) outputs.passes = study.runner->passes->of(study, run.passes, job);
    return outputs;
}

void addReadings(MethodRun& run, const Job& job) {
    const Beliefs& beliefs = run.assessment.beliefs;
    const std::size_t known = run.readings.size();
    run.readings.resize(beliefs.size());
    parallelFor(beliefs.size() - known, 1024, job, "Reading the beliefs", [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = known + begin; row < known + end; ++row) {
            const Support support = beliefs.support(row);
            const std::vector<double> p = support.probabilities();
            const int best = beliefs.bestClass(row, support);
            run.readings[row] = {best, static_cast<float>(p[best]), static_cast<float>(normalisedEntropy(p))};
        }
    });
}

void crossFit(MethodRun& run, const Study& study, const LinearLayer& last, const Job& job) {
    const Repeats& repeats = run.plan.repeatsIn(study, job);
    const std::size_t mostInFold = study.model().isBackbone ? kMostInFoldOfHead : kMostInFold;
    const Rows rows = shuffled(repeats.oneOfEach(study.inDomainRows(study.data())), study.seed + 1);
    // All folds get the same number of samples. A method chooses its terms by that number, and the folds' scores can be
    // ranked together only if they chose alike.
    const std::size_t fitSize = std::min(mostInFold, rows.size() * (kFolds - 1) / kFolds);
    std::array<Rows, kFolds> judged;
    run.foldOfRow.resize(study.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        judged[i % kFolds].push_back(rows[i]);
        run.foldOfRow[rows[i]] = i % kFolds;
    }
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (study.label(row) == kOutOfDomain || row >= study.data().end) judged[0].push_back(row);
        if (const std::size_t first = repeats.firstOf(row); first != row) {
            run.foldOfRow[row] = run.foldOfRow[first];
            judged[run.foldOfRow[row]].push_back(row);
        }
    }

    run.folds.resize(kFolds);
    parallelFor(kFolds, 1, job, "Cross-fitting " + run.method->title, [&](std::size_t fold, std::size_t /*end*/) {
        Rows others = rows;
        std::erase_if(others, [&](std::size_t row) { return run.foldOfRow[row] == fold; });
        others.resize(fitSize);
        others.shrink_to_fit();
        run.folds[fold] = fitOn(study.outputs(), std::move(others), study, run, last, {job.stop});
    });
    run.fitted = run.folds.front();
    run.assessment = blankAssessment(*run.fitted, study.outputs(), study.size());
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
        assessInto(run.assessment, *run.folds[fold], study.outputs(), judged[fold], job,
                   fmt::format("Applying {} to fold {} of {}", run.method->title, fold + 1, kFolds));
    }
    run.warnings.push_back(
        fmt::format("There is no reference set, so the method is cross-fitted: each fifth of the data is judged with "
                    "{} other samples as its reference. That finds only the oddest few, however many are "
                    "out-of-domain. Give a reference set of ordinary samples to find more.",
                    fitSize));
}

}  // namespace

LinearLayer lastLayerOf(const Study& study) {
    const auto& known = study.model().lastLayer;
    if (known) return *known;
    const auto& recovered = runnerOf(study).recovered;
    return recovered ? recovered->of(study) : RecoveredLayer().of(study);
}

std::optional<std::string> whyCannotRun(const Method& method, const Study& study, const ParameterValues& parameters) {
    if (study.needsLabels()) return "A backbone gives no beliefs until samples of two classes have been labelled.";
    if (method.needs.logits && !study.hasLogits())
        return method.title + " needs a model, and this is a table of attributes.";
    if (method.needs.prototypes && !study.model().prototypes)
        return method.title + " needs a model that was trained with prototypes as its last layer.";
    if (method.needs.lastLayer && study.model().prototypes)
        return method.title + " needs a linear last layer, and this model ends in prototypes.";
    if (method.needs.trueLogits && study.outputs().fromProbabilities)
        return method.title + " needs true logits, and these outputs are probabilities or their logarithms.";
    const SampleSet& basis = study.setToFitOn();
    if ((method.needs.labels || !study.hasLogits()) && !study.hasLabels(basis))
        return method.title + " needs a labelled reference set, and " + basis.name + " has no labels.";
    if (!method.needs.logits && study.reference() == nullptr && basis.size() < 2)
        return method.title + " needs another sample to learn from.";
    if (method.needs.features && !study.outputs().hasFeatures())
        return method.title + " needs the model's features, and this study has only its logits.";
    if (method.needs.evidence && !study.model().prior)
        return method.title + " needs a model that was trained to give evidence, or is marked as giving it.";
    const auto lack = lackForPasses(study, passesFor(method, parameters, study.seed));
    return lack ? std::optional(method.title + " needs " + *lack + '.') : std::nullopt;
}

MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job,
                    const FitPlan& plan) {
    if (const auto why = whyCannotRun(method, study, parameters)) throw InputError(*why);
    MethodRun run{
        .method = &method, .parameters = parameters, .passes = passesFor(method, parameters, study.seed), .plan = plan};
    if (method.needs.reference) run.basis = study.reference() != nullptr ? FitBasis::Reference : FitBasis::CrossFit;
    job.report({"Fitting " + method.title});
    const LinearLayer last = method.needs.lastLayer ? lastLayerOf(study) : LinearLayer();
    if (run.basis == FitBasis::CrossFit) {
        crossFit(run, study, last, job);
    } else {
        auto [rows, heldOut] = splitReference(study, plan, method.needs.reference, job);
        run.heldOut = std::move(heldOut);
        if (run.passes.kind == Passes::Kind::Patches) run.passes = patchPasses(study, rows, job);
        const SharedOutputs outputs = outputsFor(run, study, job);
        run.fitted = fitOn(outputs, std::move(rows), study, run, last, job);
        run.assessment = blankAssessment(*run.fitted, outputs, study.size());
        assessInto(run.assessment, *run.fitted, outputs, rowRange(0, study.size()), job, "Applying " + method.title);
    }
    addReadings(run, job);
    run.warnings.insert(run.warnings.end(), run.fitted->warnings.begin(), run.fitted->warnings.end());
    return run;
}

MethodRun extended(MethodRun run, const Study& study, const Job& job) {
    const std::size_t known = run.assessment.beliefs.size();
    Beliefs beliefs = run.assessment.beliefs.blank(study.size());
    for (std::size_t row = 0; row < known; ++row) beliefs.copySample(row, run.assessment.beliefs, row);
    run.assessment.beliefs = std::move(beliefs);
    if (!run.assessment.novelty.empty()) run.assessment.novelty.resize(study.size());
    if (!run.assessment.accord.empty()) run.assessment.accord.resize(study.size());
    assessInto(run.assessment, *run.fitted, outputsFor(run, study, job), rowRange(known, study.size()), job);
    addReadings(run, job);
    return run;
}

}  // namespace beliefscope
