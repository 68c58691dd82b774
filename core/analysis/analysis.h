#pragma once

#include "core/analysis/evaluation.h"
#include "core/analysis/label_errors.h"
#include "core/study/goal_thresholds.h"
#include "core/study/pass_rule.h"

namespace beliefscope {

/// An answer of one class is called sure only if that class alone has this much of the belief.
inline constexpr double kLeastMassToSaySure = 0.8;

/// The beliefs, decisions and metrics of one model of a study, under one method and rule.
struct Analysis {
    std::shared_ptr<const Study> study;
    Settings settings;
    std::shared_ptr<const MethodRun> run;
    /// The prepared rule. It is empty for a score method.
    Chooser choose;
    /// A conformal rule's threshold. By class, there is one for each true class.
    std::vector<ConformalThreshold> conformal;
    Decisions decisions;
    /// The threshold that a goal of few errors chose. By class, there is one for each answered class. Each decision's
    /// uncertainty is then measured from its class's threshold, so that the one `threshold` of 0 serves them all.
    std::vector<RiskThreshold> risk;
    /// A goal or a saved fit rejects the samples whose uncertainty is above this.
    std::optional<double> threshold;
    Evaluation evaluation;
    /// All rows, the most uncertain first.
    Rows byUncertainty;
    std::shared_ptr<const LabelErrors> labelErrors;
    /// It is null unless the settings name pass classes.
    std::shared_ptr<const PassRule> pass;
    /// True for a row whose answer is one class with at least `kLeastMassToSaySure`.
    std::vector<bool> isSure;
    std::vector<std::string> referenceWarnings;
    /// Each row's label or top class. It is kept so that a filter need not read all the logits again.
    std::vector<int> classOfRow;

    const Method& method() const { return *run->method; }
    const Beliefs& beliefs() const { return run->assessment.beliefs; }
    int topClass(std::size_t row) const { return topClassOf(*study, *run, row); }
    /// Returns the classes from the likeliest down, by the logits, or by the beliefs if there are no logits.
    std::vector<int> ranking(std::size_t row) const;
    Verdict verdict(std::size_t row) const { return verdictOf(decisions.set(row).size(), study->classes().size()); }
    /// Returns whether the decision names some classes and the sample's label is not among them.
    bool isWrong(std::size_t row) const;
    /// There must be a pass rule.
    bool passes(std::size_t row) const { return pass->passes(pass->logOdds[row], verdict(row)); }
    /// Returns whether this method and rule can answer with several classes.
    bool canAnswerSeveral() const;
    /// Returns the share of the data that is less uncertain than this sample.
    double uncertaintyRank(std::size_t row) const;
    /// Returns the result of rejecting `share` of the data. With a share of 0, `threshold` is applied if there is one.
    RejectPoint rejectPoint(double share) const;
    /// Returns the threshold of that result, as a finite number. It returns nothing if no rejection was asked for.
    std::optional<double> thresholdFor(double share) const;
    /// Applies the rule to other beliefs of the same method. A score method decides the top class.
    Decisions decide(const Assessment& assessment, const Outputs& outputs, const Job& job = {}) const;
    /// Returns the warnings of the study, the method and the rule.
    std::vector<std::string> warnings() const;
};

/// Returns a sentence that says what the study lacks for the method, the rule or the goal, if anything.
std::optional<std::string> whyCannotRun(const Settings& settings, const Study& study);

/// Runs the method and the rule. It reuses whatever still holds of `previous`, which must not be narrowed.
Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job = {},
                 const Analysis* previous = nullptr);

/// Extends `previous` to a study that has more rows at its end. Nothing is fitted again.
Analysis analyseAdded(const Analysis& previous, std::shared_ptr<const Study> study, const Job& job = {});

/// Returns the analysis with its metrics taken over just these rows of the data.
Analysis narrowed(Analysis analysis, const Rows& ofData);

/// Finds the threshold that rejects `share` of `analysis`'s rows, and returns the share of `other`'s that it rejects.
double shareUnderSameThreshold(const Analysis& analysis, double share, const Analysis& other);

}  // namespace beliefscope
