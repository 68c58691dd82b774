#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/base/parameters.h"
#include "core/belief/beliefs.h"
#include "core/belief/decisions.h"

namespace beliefscope {

struct RuleInput {
    int classCount = 0;
    ParameterValues parameters;
    /// For a conformal rule: the largest score that a class of the set may have.
    double threshold = 0;
};

/// Turns a sample's beliefs into a set of classes, best first. Many threads may use it at once.
using Chooser = std::function<std::vector<int>(const Beliefs&, std::size_t sample)>;

struct Rule {
    std::string name;
    std::string title;
    std::string description;
    std::string formula;
    /// False for a rule that never answers with several classes, so that one class says nothing of being sure.
    bool hedges = true;
    std::vector<Parameter> parameters;
    /// For a conformal rule: how badly each class fits, from the probabilities sorted downwards.
    std::function<std::vector<double>(std::vector<double> falling)> scores;
    std::function<Chooser(const RuleInput&)> prepare;
    /// Its answer Ω is a refusal to answer, and its ∅ an act, whatever masses they have.
    bool rejects = false;
};

/// The default comes first.
const std::vector<Rule>& ruleCatalogue();
const Rule& findRule(std::string_view name);

/// A decision's uncertainty is K + 1 + m(∅) for ∅, and otherwise its size + 1 − its mass: larger sets are more
/// uncertain than smaller ones, and ∅ is the most uncertain.
Decisions decide(const Beliefs& beliefs, const Chooser& choose, const Job& job = {});

}  // namespace beliefscope
