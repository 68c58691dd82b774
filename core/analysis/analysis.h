#pragma once

#include "core/analysis/evaluation.h"
#include "core/belief/conformal.h"
#include "core/metrics/risk_control.h"
#include "core/study/settings.h"

namespace beliefscope {

/// A study under one method and rule: beliefs, decisions and metrics. It keeps alive the stages it was made from.
struct Analysis {
    std::shared_ptr<const Study> study;
    Settings settings;
    std::shared_ptr<const MethodRun> run;
    /// The rule, made ready; empty for a score method.
    Chooser choose;
    std::optional<ConformalThreshold> conformal;
    Decisions decisions;
    /// For a goal of few errors.
    std::optional<RiskThreshold> risk;
    /// The uncertainty above which a goal, or a saved fit, rejects.
    std::optional<double> threshold;
    Evaluation evaluation;
    /// All rows, the most uncertain first.
    Rows byUncertainty;
    /// The label lies far outside a confident set: bel(decided) ≥ 0.8 and pl(label) ≤ 0.05.
    std::vector<bool> isLabelError;
    /// Study::classOf for each row, which a filter would otherwise seek among all the logits again.
    std::vector<int> classOfRow;

    const Method& method() const { return *run->method; }
    const Beliefs& beliefs() const { return run->assessment.beliefs; }
    int topClass(std::size_t row) const { return topClassOf(*study, *run, row); }
    /// Returns the classes from the likeliest down, by the logits, or by the beliefs if there are no logits.
    std::vector<int> ranking(std::size_t row) const;
    Verdict verdict(std::size_t row) const { return verdictOf(decisions.set(row).size(), study->classes().size()); }
    /// The decision names some classes, and the truth is known not to be among them.
    bool isWrong(std::size_t row) const;
    /// Whether this method and rule can answer with several classes.
    bool canAnswerSeveral() const;
    /// The share of the data that is less uncertain than this sample.
    double uncertaintyRank(std::size_t row) const;
    /// What rejecting `share` of the data comes to. With a share of 0, any `threshold` holds instead.
    RejectPoint rejectPoint(double share) const;
    /// Applies the rule to other beliefs of the same method, or for a score method takes the top class.
    Decisions decide(const Assessment& assessment, const Outputs& outputs, const Job& job = {}) const;
    /// The study's and the method's.
    std::vector<std::string> warnings() const;
};

/// A sentence, where the study lacks something that the method, the rule or the goal needs.
std::optional<std::string> whyCannotRun(const Settings& settings, const Study& study);

/// Takes the beliefs over from `previous` where only the rule differs.
Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job = {},
                 const Analysis* previous = nullptr);

/// For a study that is `previous`'s with more rows at its end. Nothing is fitted again.
Analysis analyseAdded(const Analysis& previous, std::shared_ptr<const Study> study, const Job& job = {});

/// With its metrics taken over these rows of the data alone.
Analysis narrowed(Analysis analysis, const Rows& ofData);

/// The share of `other`'s rows that goes under the threshold which rejects `share` of `analysis`'s.
double shareUnderSameThreshold(const Analysis& analysis, double share, const Analysis& other);

}  // namespace beliefscope
