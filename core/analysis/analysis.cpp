#include "core/analysis/analysis.h"

#include <cmath>

#include "core/analysis/reference_checks.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/catalogue.h"
#include "core/run/runner.h"
#include "core/study/saved_fit.h"

namespace beliefscope {
namespace {

bool hasSameBeliefs(const MethodRun& run, const Settings& settings, const FitPlan& plan) {
    return run.method->name == settings.method && run.parameters == settings.parametersOf(settings.method) &&
           run.plan == plan;
}

/// Sorts the rows from the most uncertain down. Novelty breaks ties, such as those between samples that are all
/// unknown.
Rows orderByUncertainty(const Decisions& decisions, const Assessment& assessment) {
    Rows rows = rowRange(0, decisions.size());
    const auto& uncertainty = decisions.uncertainty();
    const auto& novelty = assessment.noveltyOr(uncertainty);
    std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
        return std::pair(uncertainty[a], novelty[a]) > std::pair(uncertainty[b], novelty[b]);
    });
    return rows;
}

/// A warning, if the study has a saved fit and the analysis does not reproduce it.
std::optional<std::string> whyFitDiffers(const Analysis& analysis) {
    const SavedFit* fit = analysis.study->savedFit();
    if (fit == nullptr) return std::nullopt;
    const std::string cost = fit->threshold ? ", so its threshold is not applied." : ".";
    if (!analysis.settings.decidesLike(fit->settings) || analysis.study->seed != fit->seed)
        return "The method, rule, goal or seed is not that of the saved fit" + cost;
    if (fit->isReproducedBy(analysis.decisions.uncertainty())) return std::nullopt;
    return "The saved fit does not come out as it did when it was saved" + cost;
}

void findThreshold(Analysis& analysis) {
    const Settings& settings = analysis.settings;
    analysis.risk = riskThresholds(settings, *analysis.study, analysis.run->heldOut, analysis.decisions);
    analysis.decisions = fromClassThresholds(std::move(analysis.decisions), settings, analysis.risk);
    if (!analysis.risk.empty()) analysis.threshold = settings.isByClass ? 0 : analysis.risk.front().uncertainty;
    const SavedFit* saved = analysis.study->savedFit();
    if (saved != nullptr && saved->threshold && !whyFitDiffers(analysis)) analysis.threshold = saved->threshold;
}

Decisions decisionsFor(const Analysis& analysis, const Assessment& assessment, const auto& logits, const Job& job) {
    if (analysis.choose) return decide(assessment.beliefs, analysis.choose, job);
    Decisions tops;
    for (std::size_t row = 0; row < logits.rows(); ++row) {
        // The mean of several passes may have another top class than the model's single pass.
        const auto scores = analysis.method().passes ? assessment.beliefs.masses().row(row) : logits.row(row);
        tops.append(std::array{argmax(scores)}, assessment.novelty[row]);
    }
    return tops;
}

Analysis withPassRule(Analysis analysis, const Job& job) {
    analysis.pass = analysis.settings.passClasses.empty()
                        ? nullptr
                        : std::make_shared<const PassRule>(
                              passRuleFor(analysis.settings, *analysis.study, analysis.run->plan, job));
    return analysis;
}

/// Takes an analysis that has its study, settings and run, and perhaps its label errors.
Analysis decided(Analysis analysis, const Job& job) {
    const Study& study = *analysis.study;
    if (analysis.method().kind == MethodKind::Belief) {
        analysis.conformal = conformalThresholds(analysis.settings, study, analysis.run->heldOut, analysis.beliefs());
        analysis.choose = prepareRule(analysis.settings, study.classCount(), analysis.conformal);
    }
    analysis.decisions = decisionsFor(analysis, analysis.run->assessment, study.outputs().logits, job);
    findThreshold(analysis);
    analysis.evaluation = evaluate(study, *analysis.run, analysis.decisions, study.data().rows());
    analysis.byUncertainty = orderByUncertainty(analysis.decisions, analysis.run->assessment);
    if (!analysis.labelErrors)
        analysis.labelErrors = std::make_shared<const LabelErrors>(findLabelErrors(study, *analysis.run, job));
    for (std::size_t row = 0; row < study.size(); ++row) {
        const auto set = analysis.decisions.set(row);
        analysis.isSure.push_back(set.size() == 1 && analysis.beliefs().massOf(row, set) >= kLeastMassToSaySure);
        analysis.classOfRow.push_back(study.label(row) >= 0 ? study.label(row) : analysis.topClass(row));
    }
    analysis = withPassRule(std::move(analysis), job);
    analysis.referenceWarnings = checkReference(analysis);
    return analysis;
}

}  // namespace

bool Analysis::isWrong(std::size_t row) const {
    const bool namesClasses = verdict(row) == Verdict::Sure || verdict(row) == Verdict::OneOfSeveral;
    return namesClasses && study->label(row) != kUnlabelled && !contains(decisions.set(row), study->label(row));
}

std::vector<int> Analysis::ranking(std::size_t row) const {
    if (!study->hasLogits()) return beliefs().ranking(row);
    std::vector<int> order(study->classCount());
    rankDownwards(study->outputs().logits.row(row), order);
    return order;
}

bool Analysis::canAnswerSeveral() const {
    return method().kind == MethodKind::Belief && findRule(settings.rule).canAnswerSeveral;
}

double Analysis::uncertaintyRank(std::size_t row) const {
    const SampleSet& data = study->data();
    const std::vector<double> copy = data.chosen ? select(decisions.uncertainty(), data.rows()) : std::vector<double>();
    const auto ofData = data.chosen ? copy : std::span(decisions.uncertainty()).subspan(data.begin, data.size());
    return shareUpTo(ofData, std::nextafter(decisions.uncertainty()[row], -std::numeric_limits<double>::infinity()));
}

std::vector<std::string> Analysis::warnings() const {
    std::vector<std::string> all = study->warnings;
    runnerOf(*study).addWarnings(all);
    if (const Words classes = classesWithoutGuarantee(*study); !classes.empty())
        all.push_back("There is no guarantee for " + listInWords(classes, "or") + " until randomly drawn samples of " +
                      (classes.size() == 1 ? "it" : "them") + " are labelled.");
    if (const auto& chosen = study->labels.reference; chosen && study->labels.training.empty())
        all.push_back("The reference set is a selection of " + std::to_string(chosen->size()) +
                      " samples. Whatever is unlike them may look unknown, so they should be typical, and not just the "
                      "easy ones.");
    if (!study->isComplete) all.emplace_back("The network did not run to the end, so some samples are missing.");
    all.insert(all.end(), run->warnings.begin(), run->warnings.end());
    all.insert(all.end(), referenceWarnings.begin(), referenceWarnings.end());
    if (const auto why = whyFitDiffers(*this)) all.push_back(*why);
    if (conformal.size() == 1 && std::isinf(conformal[0].score))
        all.push_back(
            "Every answer is \"anything\": this guarantee takes " + std::to_string(conformal[0].samplesNeeded()) +
            " labelled reference samples to calibrate on, and there are " + std::to_string(conformal[0].samples) + '.');
    return all;
}

RejectPoint Analysis::rejectPoint(double share) const {
    return share == 0 && threshold ? evaluation.curve.above(*threshold) : evaluation.curve.at(share);
}

std::optional<double> Analysis::thresholdFor(double share) const {
    if (share == 0 && !threshold) return std::nullopt;
    // A threshold that rejects all or nothing is infinite, and JSON has no infinity.
    constexpr double kLargest = std::numeric_limits<double>::max();
    return std::clamp(rejectPoint(share).threshold, -kLargest, kLargest);
}

Decisions Analysis::decide(const Assessment& assessment, const Outputs& outputs, const Job& job) const {
    return fromClassThresholds(decisionsFor(*this, assessment, outputs.logits, job), settings, risk);
}

std::optional<std::string> whyCannotRun(const Settings& settings, const Study& study) {
    if (auto why = whyCannotRun(findMethod(settings.method), study, settings.parametersOf(settings.method))) return why;
    if (auto why = whyNoPassRule(settings, study)) return why;
    const SampleSet* reference = study.reference();
    if (!settings.needsCalibration() || (reference != nullptr && reference->size() > 1 && study.hasLabels(*reference)))
        return std::nullopt;
    return "A guarantee is chosen on a labelled reference set, and this study has none.";
}

Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job,
                 const Analysis* previous) {
    if (const auto why = whyCannotRun(settings, *study)) throw InputError(*why);
    const bool isSameStudy = previous != nullptr && previous->study == study;
    if (previous != nullptr && !isSameStudy && !fitAlike(*previous->study, *study)) previous = nullptr;
    FitPlan plan = fitPlanFor(settings, previous != nullptr ? previous->run->plan.repeats : nullptr);
    // A head with no random samples promises nothing, and searching all its data for repeats would slow every label.
    if (study->model().isBackbone && study->reference() == nullptr) plan.repeats = nullptr;
    const bool keepsBeliefs = previous != nullptr && hasSameBeliefs(*previous->run, settings, plan);
    if (isSameStudy && keepsBeliefs && settings.decidesLike(previous->settings)) {
        Analysis same = *previous;
        same.settings = settings;

        same = withPassRule(std::move(same), job);
        // The checks depend on whether there is a pass rule, but not on its threshold, which the user may be dragging.
        if ((same.pass == nullptr) != (previous->pass == nullptr)) same.referenceWarnings = checkReference(same);
        return same;
    }
    Analysis analysis{std::move(study), settings};
    analysis.run =
        keepsBeliefs ? previous->run
                     : std::make_shared<const MethodRun>(runMethod(*analysis.study, findMethod(settings.method),
                                                                   settings.parametersOf(settings.method), job, plan));
    if (isSameStudy && (keepsBeliefs || analysis.study->hasLogits())) analysis.labelErrors = previous->labelErrors;
    return decided(std::move(analysis), job);
}

Analysis analyseAdded(const Analysis& previous, std::shared_ptr<const Study> study, const Job& job) {
    auto run = std::make_shared<const MethodRun>(extended(*previous.run, *study, job));
    return decided({std::move(study), previous.settings, std::move(run)}, job);
}

Analysis narrowed(Analysis analysis, const Rows& ofData) {
    analysis.evaluation = evaluate(*analysis.study, *analysis.run, analysis.decisions, ofData);
    return analysis;
}

double shareUnderSameThreshold(const Analysis& analysis, double share, const Analysis& other) {
    return rejectedShare(other.decisions, other.evaluation.rows, analysis.rejectPoint(share)).value_or(0);
}

}  // namespace beliefscope
