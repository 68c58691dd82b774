#include "core/study/analysis.h"

#include <array>
#include <cmath>

#include "core/base/statistics.h"
#include "core/belief/rules.h"
#include "core/methods/catalogue.h"
#include "core/metrics/calibration.h"

namespace beliefscope {
namespace {

bool hasSameBeliefs(const Analysis& analysis, const std::shared_ptr<const Study>& study, const Settings& settings) {
    return analysis.study == study && analysis.settings.method == settings.method &&
           analysis.run->parameters == settings.parametersOf(settings.method);
}

/// Novelty breaks ties, such as those among all the samples that are stranger than the whole reference set.
Rows orderByDoubt(const Decisions& decisions, const Assessment& assessment) {
    Rows rows = rowRange(0, decisions.size());
    const auto& uncertainty = decisions.uncertainty();
    const auto& novelty = assessment.noveltyOr(uncertainty);
    std::stable_sort(rows.begin(), rows.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(uncertainty[a], novelty[a]) > std::pair(uncertainty[b], novelty[b]);
    });
    return rows;
}

bool isFarOutsideConfidentSet(const Analysis& analysis, std::size_t row) {
    constexpr double kLeastBelief = 0.8;
    constexpr double kMostPlausibility = 0.05;
    const int label = analysis.study->labels[row];
    if (label < 0 || !analysis.isWrong(row)) return false;
    const Beliefs& beliefs = analysis.beliefs();
    const ClassSet decided(analysis.decisions.set(row));
    double belief = 0;
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
        const auto focal = beliefs.focalSet(row, index);
        if (!focal.empty() && focal.size() <= decided.size() &&
            std::all_of(focal.begin(), focal.end(), [&](int k) { return decided.contains(k); }))
            belief += beliefs.masses()(row, index);
    }
    return belief >= kLeastBelief && beliefs.support(row).plausibility[label] <= kMostPlausibility;
}

Analysis decided(std::shared_ptr<const Study> study, const Settings& settings, std::shared_ptr<const MethodRun> run,
                 const Job& job) {
    Analysis analysis{std::move(study), settings, std::move(run)};
    analysis.decisions = decideBy(settings, analysis.run->assessment, analysis.study->outputs(), job);
    analysis.evaluation = evaluate(*analysis.study, *analysis.run, analysis.decisions, analysis.study->data().rows());
    analysis.byDoubt = orderByDoubt(analysis.decisions, analysis.run->assessment);
    for (std::size_t row = 0; row < analysis.study->size(); ++row) {
        analysis.isLabelError.push_back(isFarOutsideConfidentSet(analysis, row));
        analysis.classOfRow.push_back(analysis.study->classOf(row));
    }
    return analysis;
}

}  // namespace

bool Analysis::isWrong(std::size_t row) const {
    const bool namesClasses = verdict(row) == Verdict::Sure || verdict(row) == Verdict::OneOfSeveral;
    return namesClasses && study->labels[row] != kUnlabelled && !contains(decisions.set(row), study->labels[row]);
}

bool Analysis::hedges() const {
    return method().kind == MethodKind::Belief && findRule(settings.rule).hedges;
}

double Analysis::doubtRank(std::size_t row) const {
    const auto ofData = std::span(decisions.uncertainty()).subspan(study->data().begin, study->data().size());
    return shareUpTo(ofData, std::nextafter(decisions.uncertainty()[row], -std::numeric_limits<double>::infinity()));
}

std::vector<std::string> Analysis::warnings() const {
    std::vector<std::string> all = study->warnings;
    if (!study->isComplete) all.emplace_back("The network did not run to the end, so some samples are missing.");
    all.insert(all.end(), run->warnings.begin(), run->warnings.end());
    return all;
}

Decisions decideBy(const Settings& settings, const Assessment& assessment, const Outputs& outputs, const Job& job) {
    if (findMethod(settings.method).kind == MethodKind::Belief) {
        return decide(assessment.beliefs, findRule(settings.rule), settings.ruleParameters, job);
    }
    Decisions decisions;
    for (std::size_t row = 0; row < outputs.size(); ++row) {
        decisions.append(std::array{argmax(outputs.logits.row(row))}, assessment.novelty[row]);
    }
    return decisions;
}

Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job,
                 const Analysis* previous) {
    auto run = previous != nullptr && hasSameBeliefs(*previous, study, settings)
                   ? previous->run
                   : std::make_shared<const MethodRun>(
                         runMethod(*study, findMethod(settings.method), settings.parametersOf(settings.method), job));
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
    return rejectedShare(other.decisions, other.evaluation.rows, analysis.evaluation.curve.at(share)).value_or(0);
}

Comparison compareMethods(const std::shared_ptr<const Analysis>& current, const Job& job, const Comparison& previous) {
    Comparison comparison;
    for (const Method& method : methodCatalogue()) {
        if (whyCannotRun(method, *current->study)) continue;
        if (&method == &current->method()) {
            comparison.push_back(current);
            continue;
        }
        Settings settings = current->settings;
        settings.method = method.name;
        const auto earlier = std::find_if(previous.begin(), previous.end(),
                                          [&](const auto& analysis) { return &analysis->method() == &method; });
        comparison.push_back(std::make_shared<const Analysis>(
            analyse(current->study, settings, job, earlier == previous.end() ? nullptr : earlier->get())));
    }
    return comparison;
}

}  // namespace beliefscope
