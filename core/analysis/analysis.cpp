#include "core/analysis/analysis.h"

#include <cmath>

#include "core/base/statistics.h"
#include "core/methods/catalogue.h"
#include "core/run/runner.h"
#include "core/study/saved_fit.h"

namespace beliefscope {
namespace {

FitShare shareFor(const Settings& settings) {
    return settings.needsCalibration() ? FitShare::Half : FitShare::Whole;
}

bool hasSameBeliefs(const Analysis& analysis, const std::shared_ptr<const Study>& study, const Settings& settings) {
    return analysis.study == study && analysis.settings.method == settings.method &&
           analysis.run->parameters == settings.parametersOf(settings.method) &&
           analysis.run->share == shareFor(settings);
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

bool isFarOutsideConfidentSet(const Analysis& analysis, std::size_t row) {
    constexpr double kLeastBelief = 0.8;
    constexpr double kMostPlausibility = 0.05;
    const int label = analysis.study->label(row);
    if (label < 0 || !analysis.isWrong(row)) return false;
    const Beliefs& beliefs = analysis.beliefs();
    return beliefs.beliefIn(row, ClassSet(analysis.decisions.set(row))) >= kLeastBelief &&
           beliefs.plausibility(row, label) <= kMostPlausibility;
}

/// Returns whether the uncertainties match the saved ones. A few may differ, because rounding on another machine can
/// change a sample's set.
bool passesCheck(const std::vector<double>& check, const std::vector<double>& uncertainty) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < std::min(check.size(), uncertainty.size()); ++i)
        differing += std::abs(check[i] - uncertainty[i]) > 1e-4 * std::abs(check[i]) + 1e-9 ? 1 : 0;
    return differing <= check.size() / 16;
}

/// A warning, if the study has a saved fit and the analysis does not reproduce it.
std::optional<std::string> whyFitDiffers(const Analysis& analysis) {
    const SavedFit* fit = analysis.study->savedFit();
    if (fit == nullptr) return std::nullopt;
    const std::string cost = fit->threshold ? ", so its threshold is not applied." : ".";
    if (!analysis.settings.decidesLike(fit->settings) || analysis.study->seed != fit->seed)
        return "The method, rule, goal or seed is not that of the saved fit" + cost;
    if (passesCheck(fit->check, analysis.decisions.uncertainty())) return std::nullopt;
    return "The saved fit does not come out as it did when it was saved" + cost;
}

Rows labelledHeldOut(const Analysis& analysis) {
    Rows rows = analysis.run->heldOut;
    std::erase_if(rows, [&](std::size_t row) { return analysis.study->label(row) < 0; });
    return rows;
}

void prepareRule(Analysis& analysis) {
    const Rule& rule = findRule(analysis.settings.rule);
    RuleInput input{analysis.study->classCount(), analysis.settings.ruleParameters};
    if (rule.scores) {
        std::vector<double> scores;
        for (const std::size_t row : labelledHeldOut(analysis))
            scores.push_back(scoreOfLabel(rule, analysis.beliefs(), row, analysis.study->label(row)));
        analysis.conformal = conformalThreshold(std::move(scores), valueOf(missRateParameter(), input.parameters));
        input.threshold = analysis.conformal->score;
    }
    analysis.choose = rule.prepare(input);
}

void findThreshold(Analysis& analysis) {
    if (analysis.settings.errorGoal > 0) {
        std::vector<JudgedAnswer> answers;
        for (const std::size_t row : labelledHeldOut(analysis)) {
            answers.push_back({analysis.decisions.uncertainty()[row],
                               !contains(analysis.decisions.set(row), analysis.study->label(row))});
        }
        analysis.risk = chooseThreshold(std::move(answers), analysis.settings.errorGoal);
        analysis.threshold = analysis.risk->uncertainty;
    }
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

Analysis decided(std::shared_ptr<const Study> study, const Settings& settings, std::shared_ptr<const MethodRun> run,
                 const Job& job) {
    Analysis analysis{std::move(study), settings, std::move(run)};
    if (analysis.method().kind == MethodKind::Belief) prepareRule(analysis);
    analysis.decisions = decisionsFor(analysis, analysis.run->assessment, analysis.study->outputs().logits, job);
    findThreshold(analysis);
    analysis.evaluation = evaluate(*analysis.study, *analysis.run, analysis.decisions, analysis.study->data().rows());
    analysis.byUncertainty = orderByUncertainty(analysis.decisions, analysis.run->assessment);
    for (std::size_t row = 0; row < analysis.study->size(); ++row) {
        analysis.isLabelError.push_back(isFarOutsideConfidentSet(analysis, row));
        analysis.classOfRow.push_back(analysis.study->label(row) >= 0 ? analysis.study->label(row)
                                                                      : analysis.topClass(row));
    }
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
    if (const auto& chosen = study->labels.reference)
        all.push_back("The reference set is a selection of " + std::to_string(chosen->size()) +
                      " samples. Whatever is unlike them may look unknown, so they should be typical, and not just the "
                      "easy ones.");
    if (!study->isComplete) all.emplace_back("The network did not run to the end, so some samples are missing.");
    all.insert(all.end(), run->warnings.begin(), run->warnings.end());
    if (const auto why = whyFitDiffers(*this)) all.push_back(*why);
    if (conformal && std::isinf(conformal->score))
        all.push_back(
            "Every answer is \"anything\": this guarantee takes " + std::to_string(conformal->samplesNeeded()) +
            " labelled reference samples to calibrate on, and there are " + std::to_string(conformal->samples) + '.');
    return all;
}

RejectPoint Analysis::rejectPoint(double share) const {
    return share == 0 && threshold ? evaluation.curve.above(*threshold) : evaluation.curve.at(share);
}

Decisions Analysis::decide(const Assessment& assessment, const Outputs& outputs, const Job& job) const {
    return decisionsFor(*this, assessment, outputs.logits, job);
}

std::optional<std::string> whyCannotRun(const Settings& settings, const Study& study) {
    if (auto why = whyCannotRun(findMethod(settings.method), study, settings.parametersOf(settings.method))) return why;
    const SampleSet* reference = study.reference();
    if (!settings.needsCalibration() || (reference != nullptr && reference->size() > 1 && study.hasLabels(*reference)))
        return std::nullopt;
    return "A guarantee is chosen on a labelled reference set, and this study has none.";
}

Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job,
                 const Analysis* previous) {
    if (const auto why = whyCannotRun(settings, *study)) throw InputError(*why);
    auto run = previous != nullptr && hasSameBeliefs(*previous, study, settings)
                   ? previous->run
                   : std::make_shared<const MethodRun>(runMethod(*study, findMethod(settings.method),
                                                                 settings.parametersOf(settings.method), job,
                                                                 shareFor(settings)));
    return decided(std::move(study), settings, std::move(run), job);
}

Analysis analyseAdded(const Analysis& previous, std::shared_ptr<const Study> study, const Job& job) {
    auto run = std::make_shared<const MethodRun>(extended(*previous.run, *study, job));
    return decided(std::move(study), previous.settings, std::move(run), job);
}

Analysis narrowed(Analysis analysis, const Rows& ofData) {
    analysis.evaluation = evaluate(*analysis.study, *analysis.run, analysis.decisions, ofData);
    return analysis;
}

double shareUnderSameThreshold(const Analysis& analysis, double share, const Analysis& other) {
    return rejectedShare(other.decisions, other.evaluation.rows, analysis.rejectPoint(share)).value_or(0);
}

}  // namespace beliefscope
