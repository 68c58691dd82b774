#pragma once

#include "core/base/job.h"
#include "core/base/parameters.h"
#include "core/belief/beliefs.h"
#include "core/belief/decisions.h"

namespace beliefscope {

struct RuleInput {
    int classCount = 0;
    ParameterValues parameters;
    /// For a conformal rule: the largest score that a class of the set may have. There is one for all, or one for each.
    std::vector<double> thresholds{0};
};

/// Turns a sample's beliefs into a set of classes, best first. Many threads may use it at once.
using Chooser = std::function<std::vector<int>(const Beliefs&, std::size_t sample)>;

struct Rule {
    std::string name;
    std::string title;
    std::string description;
    std::string formula;
    /// Whether the rule can answer with several classes. If it cannot, a single class does not mean "sure".
    bool canAnswerSeveral = true;
    std::vector<Parameter> parameters;
    /// For a conformal rule, returns each class's nonconformity score from the probabilities in descending order.
    std::function<std::vector<double>(std::vector<double> falling)> scores;
    std::function<Chooser(const RuleInput&)> prepare;
    /// Whether the rule has a reject option. Its answers Ω ("reject") and ∅ ("unknown") are then chosen by their cost,
    /// whatever mass those sets have.
    bool rejects = false;
};

/// Returns all decision rules. The first is the default.
const std::vector<Rule>& ruleCatalogue();
const Rule& findRule(std::string_view name);

/// Decides a set for every sample. The uncertainty of a decision is K + 1 + m(∅) for ∅, and otherwise the set's
/// size + 1 − its mass. So larger sets are more uncertain than smaller ones, and ∅ is the most uncertain. If Ω is a
/// shared focal set, its mass is a lack of evidence, and its uncertainty is K + m(Ω) instead.
Decisions decide(const Beliefs& beliefs, const Chooser& choose, const Job& job = {});

}  // namespace beliefscope
