#pragma once

#include "core/study/evaluation.h"
#include "core/study/settings.h"

namespace beliefscope {

/// A study under one method and rule: beliefs, decisions and metrics. It keeps alive the stages it was made from.
struct Analysis {
    std::shared_ptr<const Study> study;
    Settings settings;
    std::shared_ptr<const MethodRun> run;
    Decisions decisions;
    Evaluation evaluation;
    /// All rows, the most uncertain first.
    Rows byDoubt;
    /// The label lies far outside a confident set: bel(decided) ≥ 0.8 and pl(label) ≤ 0.05.
    std::vector<bool> isLabelError;
    /// Study::classOf for each row, which a filter would otherwise seek among all the logits again.
    std::vector<int> classOfRow;

    const Method& method() const { return *run->method; }
    const Beliefs& beliefs() const { return run->assessment.beliefs; }
    Verdict verdict(std::size_t row) const { return verdictOf(decisions.set(row).size(), study->classes.size()); }
    /// The decision names some classes, and the truth is known not to be among them.
    bool isWrong(std::size_t row) const;
    /// Whether this method and rule can answer with several classes.
    bool hedges() const;
    /// The share of the data that is less doubtful than this sample.
    double doubtRank(std::size_t row) const;
    /// The study's and the method's.
    std::vector<std::string> warnings() const;
};

/// Takes the beliefs over from `previous` where only the rule differs.
Analysis analyse(std::shared_ptr<const Study> study, const Settings& settings, const Job& job = {},
                 const Analysis* previous = nullptr);

/// For a study that is `previous`'s with more rows at its end. Nothing is fitted again.
Analysis analyseAdded(const Analysis& previous, std::shared_ptr<const Study> study, const Job& job = {});

/// With its metrics taken over these rows of the data alone.
Analysis narrowed(Analysis analysis, const Rows& ofData);

/// The share of `other`'s rows that goes under the threshold which rejects `share` of `analysis`'s.
double shareUnderSameThreshold(const Analysis& analysis, double share, const Analysis& other);

/// One analysis for each method that can run, in the catalogue's order. It reuses what it can of `previous`.
using Comparison = std::vector<std::shared_ptr<const Analysis>>;
Comparison compareMethods(const std::shared_ptr<const Analysis>& current, const Job& job = {},
                          const Comparison& previous = {});

/// Applies the settings' rule, or for a score method takes the top class.
Decisions decideBy(const Settings& settings, const Assessment& assessment, const Outputs& outputs, const Job& job = {});

}  // namespace beliefscope
