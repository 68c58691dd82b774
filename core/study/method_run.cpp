#include "core/study/method_run.h"

#include <fmt/core.h>

#include <array>

#include "core/base/parallel.h"

namespace beliefscope {
namespace {

constexpr std::size_t kFolds = 5;

const SampleSet& setToFitOn(const Study& study) {
    return study.reference() != nullptr ? *study.reference() : study.data();
}

std::shared_ptr<const FittedMethod> fitOn(Rows rows, const Study& study, const MethodRun& run, const Job& job) {
    return run.method->fit(
        {study.outputs(), study.labels, std::move(rows), study.classes, run.parameters, study.seed, job});
}

void crossFit(MethodRun& run, const Study& study, const Job& job) {
    const Rows rows = shuffled(study.inDomainRows(study.data()), study.seed + 1);
    // A method chooses its terms by the number of samples, and all folds must choose alike to be ranked together.
    const std::size_t fitSize = rows.size() * (kFolds - 1) / kFolds;
    std::array<Rows, kFolds> judged;
    run.foldOfRow.resize(study.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        judged[i % kFolds].push_back(rows[i]);
        run.foldOfRow[rows[i]] = i % kFolds;
    }
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (study.labels[row] == kOutOfDomain || row >= study.data().end) judged[0].push_back(row);
    }

    job.report({"Cross-fitting " + run.method->title});
    run.folds.resize(kFolds);
    parallelFor(kFolds, 1, job, [&](std::size_t fold, std::size_t /*end*/) {
        Rows others = rows;
        std::erase_if(others, [&](std::size_t row) { return run.foldOfRow[row] == fold; });
        others.resize(fitSize);
        run.folds[fold] = fitOn(std::move(others), study, run, {job.stop});
    });
    run.fitted = run.folds.front();
    run.assessment = blankAssessment(*run.fitted, study.outputs(), study.size());
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
        job.report({"Applying " + run.method->title, fold, kFolds});
        assessInto(run.assessment, *run.folds[fold], study.outputs(), judged[fold], job);
    }
    run.warnings.push_back(fmt::format(
        "There is no reference set, so the method is cross-fitted: each fifth of the data is judged with the "
        "other {} samples as its reference. That finds only the oddest few, however many are foreign. Give a reference "
        "set of ordinary samples to find more.",
        fitSize));
}

}  // namespace

std::optional<std::string> whyCannotRun(const Method& method, const Study& study) {
    if (method.needs.trueLogits && study.outputs().fromProbabilities) {
        return method.title + " needs true logits, and these outputs are probabilities or their logarithms.";
    }
    const SampleSet& basis = setToFitOn(study);
    if (method.needs.labels && !study.hasLabels(basis)) {
        return method.title + " needs a labelled reference set, and " + basis.name + " has no labels.";
    }
    return std::nullopt;
}

MethodRun runMethod(const Study& study, const Method& method, const ParameterValues& parameters, const Job& job) {
    if (const auto why = whyCannotRun(method, study)) throw InputError(*why);
    MethodRun run{&method, parameters};
    if (method.needs.reference) run.basis = study.reference() != nullptr ? FitBasis::Reference : FitBasis::CrossFit;
    if (run.basis == FitBasis::CrossFit) {
        crossFit(run, study, job);
    } else {
        job.report({"Applying " + method.title});
        run.fitted = fitOn(method.needs.reference ? study.inDomainRows(setToFitOn(study)) : Rows(), study, run, job);
        run.assessment = assessAll(*run.fitted, study.outputs(), job);
    }
    run.warnings.insert(run.warnings.end(), run.fitted->warnings.begin(), run.fitted->warnings.end());
    return run;
}

MethodRun extended(MethodRun run, const Study& study, const Job& job) {
    const std::size_t known = run.assessment.beliefs.size();
    Beliefs beliefs = run.assessment.beliefs.blank(study.size());
    for (std::size_t row = 0; row < known; ++row) beliefs.copySample(row, run.assessment.beliefs, row);
    run.assessment.beliefs = std::move(beliefs);
    if (!run.assessment.novelty.empty()) run.assessment.novelty.resize(study.size());
    assessInto(run.assessment, *run.fitted, study.outputs(), rowRange(known, study.size()), job);
    return run;
}

}  // namespace beliefscope
