#include "core/analysis/explanation.h"

#include <fmt/core.h>

#include <set>

#include "core/base/statistics.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostSets = 7;
constexpr std::size_t kMostClasses = 5;
constexpr double kLeastMassShown = 0.005;

/// Formats a share. It never rounds to 0% or 100%.
std::string percent(double share) {
    if (share > 0 && share < 0.005) return "under 1%";
    return share < 1 && share >= 0.995 ? "over 99%" : fmt::format("{:.0f}%", 100 * share);
}

std::string sentenceFor(const Analysis& analysis, const Beliefs& beliefs, std::size_t row,
                        std::span<const int> decided) {
    const std::string share = percent(beliefs.massOf(row, decided));
    const std::string name = nameOfSet(*analysis.study, decided);
    if (analysis.method().kind == MethodKind::Score) {
        using enum Passes::Kind;
        const Passes::Kind kind = analysis.run->passes.kind;
        const bool isMean = kind == Dropout || kind == Augmented || kind == Ensemble;
        return fmt::format("{} is {}, with a softmax of {}. This method always names one class.",
                           isMean ? "Over the passes, the top class" : "The model's top class", name, share);
    }
    if (!analysis.conformal.empty() && decided.empty())
        return "No class is probable enough for this rule, so its answer is empty.";
    if (findRule(analysis.settings.rule).rejects && decided.size() != 1)
        return decided.empty() ? "Calling it unknown is less of a risk than naming any class, or rejecting it."
                               : "No class is worth the risk of an error, so the rule declines to choose, and answers "
                                 "\"anything\".";
    if (analysis.settings.rule != ruleCatalogue().front().name && decided.size() > 1)
        return fmt::format("The rule answers {}: {} of the belief lies within that set.", name,
                           percent(std::min(1.0, beliefs.beliefIn(row, ClassSet(decided)))));
    switch (verdictOf(decided.size(), beliefs.classCount())) {
        case Verdict::Sure:
            if (beliefs.massOf(row, decided) < kLeastMassToSaySure)
                return fmt::format("The best answer is {}, with {} of the belief on that class alone.", name, share);
            return fmt::format("The model is sure of {}: {} of the belief is on that class alone.", name, share);
        case Verdict::OneOfSeveral:
            return fmt::format("It is {}, but the model cannot tell which: {} of the belief is on them together.", name,
                               share);
        case Verdict::Anything:
            return fmt::format("It could be any of the classes: {} of the belief rules out none of them.", share);
        case Verdict::Unknown: break;
    }
    return fmt::format("It looks like nothing the model knows: {} of the belief is on none of the classes.", share);
}

/// Returns the indices of the focal sets that get a bar.
std::set<std::size_t> setsToShow(const Beliefs& beliefs, std::size_t row, const ClassSet& chosen, int label) {
    std::set<std::size_t> shown;
    bool hasTruth = false;
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
        const auto classes = beliefs.focalSet(row, index);
        const bool isFirstWithTruth = !hasTruth && contains(classes, label);
        hasTruth = hasTruth || isFirstWithTruth;
        const bool isEnd = classes.size() % beliefs.classCount() == 0;
        if (isEnd || isFirstWithTruth || chosen.matches(classes) || (beliefs.isNested() && index == 1))
            shown.insert(index);
    }
    std::vector<int> heaviest(beliefs.focalCount());
    rankDownwards(beliefs.masses().row(row), heaviest);
    for (const int index : heaviest) {
        const bool matters = beliefs.focalCount() <= kMostSets || beliefs.masses()(row, index) >= kLeastMassShown;
        if (matters && shown.size() < kMostSets) shown.insert(index);
    }
    return shown;
}

void addSets(Explanation& explanation, const Beliefs& beliefs, std::size_t row, const ClassSet& chosen) {
    const std::set<std::size_t> shown = setsToShow(beliefs, row, chosen, explanation.label);
    for (std::size_t index = 0; index < beliefs.focalCount(); ++index) {
        const auto classes = beliefs.focalSet(row, index);
        const double mass = beliefs.masses()(row, index);
        if (shown.contains(index)) {
            const bool holdsTruth =
                explanation.label == kOutOfDomain ? classes.empty() : contains(classes, explanation.label);
            explanation.sets.push_back({{classes.begin(), classes.end()}, mass, chosen.matches(classes), holdsTruth});
        } else {
            ++explanation.foldedSets;
            explanation.foldedMass += mass;
        }
    }
    if (beliefs.isNested()) return;
    if (std::ranges::none_of(explanation.sets, &SetRow::isChosen))
        explanation.sets.push_back({chosen.toVector(), 0, true, chosen.contains(explanation.label)});
    std::ranges::stable_sort(explanation.sets, [](const SetRow& a, const SetRow& b) {
        return std::pair(a.classes.size(), -a.mass) < std::pair(b.classes.size(), -b.mass);
    });
}

void addClasses(Explanation& explanation, const Beliefs& beliefs, std::size_t row) {
    const Support support = beliefs.support(row);
    const std::vector<int> order = beliefs.ranking(row);
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        const int k = order[rank];
        if (rank >= kMostClasses && k != explanation.label) continue;
        explanation.classes.push_back({k, support.belief[k], support.pignistic[k], support.plausibility[k]});
    }
}

}  // namespace

std::string nameOfSet(const std::vector<std::string>& classNames, std::span<const int> classes) {
    const Verdict verdict = verdictOf(classes.size(), classNames.size());
    if (verdict == Verdict::Unknown) return "unknown";
    if (verdict == Verdict::Anything) return "anything";
    const auto names = collect<std::string>(classes, [&](int k) { return classNames[k]; });
    return listInWords(names, "or", 4);
}

std::optional<std::string> groupOfSet(const Study& study, std::span<const int> classes) {
    const ClassGroups* groups = study.classGroups();
    if (groups == nullptr || !groups->hasTrueNames() ||
        verdictOf(classes.size(), study.classes().size()) != Verdict::OneOfSeveral)
        return std::nullopt;
    const int node = groups->commonNode(classes);
    if (node == ClassGroups::kNoGroup) return std::nullopt;
    const std::string& name = groups->nameOf(node);
    // A user's group may be a plural, or in another language.
    static const std::set<std::string_view> uncounted{"clothing", "equipment", "food",
                                                      "footwear", "furniture", "produce"};
    if (groups->source() != ClassGroups::Source::WordNet || uncounted.contains(split(name, ' ').back()))
        return isolated(name);
    return (std::string_view("aeiouAEIO").find(name.front()) == std::string_view::npos ? "a " : "an ") + name;
}

std::string nameOfSet(const Study& study, std::span<const int> classes) {
    std::string plain = nameOfSet(study.classes(), classes);
    const auto group = groupOfSet(study, classes);
    if (!group) return plain;
    const std::string ending = asciiLower(study.groups->nameOf(study.groups->commonNode(classes)));
    bool isShortened = false;
    const auto names = collect<std::string>(classes, [&](int k) {
        const std::string& name = study.classes()[k];
        const bool sheds = asciiLower(name).ends_with(' ' + ending) || asciiLower(name).ends_with('_' + ending);
        isShortened = isShortened || sheds;
        return name.substr(0, name.size() - (sheds ? ending.size() + 1 : 0));
    });
    std::string grouped = *group + ": " + listInWords(names, "or", 3);
    return isShortened || classes.size() > 4 ? grouped : plain;
}

Explanation explainMasses(const Beliefs& beliefs, std::size_t row, const ClassSet& chosen, int label) {
    Explanation explanation{.verdict = verdictOf(chosen.size(), beliefs.classCount()),
                            .label = label,
                            .isNested = beliefs.isNested(),
                            .opinion = beliefs.opinion(row)};
    addSets(explanation, beliefs, row, chosen);
    addClasses(explanation, beliefs, row);
    return explanation;
}

Explanation explain(const Analysis& analysis, const Beliefs& beliefs, const Decisions& decisions, std::size_t row,
                    int label) {
    const auto decided = decisions.set(row);
    Explanation explanation = explainMasses(beliefs, row, ClassSet(decided), label);
    explanation.headline = nameOfSet(*analysis.study, decided);
    explanation.sentence = sentenceFor(analysis, beliefs, row, decided);
    return explanation;
}

Explanation explain(const Analysis& analysis, const Assessment& assessment, const Decisions& decisions, std::size_t row,
                    int label) {
    Explanation explanation = explain(analysis, assessment.beliefs, decisions, row, label);
    if (!assessment.accord.empty()) explanation.accord = assessment.accord[row];
    return explanation;
}

Explanation explainSample(const Analysis& analysis, std::size_t row) {
    return explain(analysis, analysis.run->assessment, analysis.decisions, row, analysis.study->label(row));
}

Explanation explainPlace(const Study& study, const Beliefs& beliefs, std::size_t row, std::span<const int> decided) {
    Explanation explanation = explainMasses(beliefs, row, ClassSet(decided), kUnlabelled);
    explanation.headline = nameOfSet(study, decided);
    explanation.sentence =
        decided.empty()
            ? "This place looks like no part of the reference images."
            : fmt::format("This place looks most like {}, with {} of its belief. That carries no guarantee.",
                          explanation.headline, percent(beliefs.massOf(row, decided)));
    return explanation;
}

Explanation condensed(Explanation explanation, std::size_t most) {
    std::vector<SetRow>& sets = explanation.sets;
    while (sets.size() > most) {
        const auto lightest = std::ranges::min_element(sets, [](const SetRow& a, const SetRow& b) {
            return std::pair(a.isChosen, a.mass) < std::pair(b.isChosen, b.mass);
        });
        ++explanation.foldedSets;
        explanation.foldedMass += lightest->mass;
        sets.erase(lightest);
    }
    return explanation;
}

std::string describeFit(const Analysis& analysis) {
    const MethodRun& run = *analysis.run;
    const Study& study = *analysis.study;
    std::string text =
        run.basis == FitBasis::CrossFit ? "No reference set: cross-fitted on the data" : "It needs no reference set";
    if (run.basis == FitBasis::Reference)
        text = fmt::format("Fitted on {}{} {}reference samples{}", run.plan.share == FitShare::Half ? "half of " : "",
                           study.referenceRows().size(), study.hasLabels(*study.reference()) ? "" : "unlabelled ",
                           study.savedFit() != nullptr ? " of a saved fit" : "");
    if (run.basis == FitBasis::Reference && !study.labels.training.empty()) text += " and on training samples";
    if (run.basis == FitBasis::Reference && run.plan.isByClass) text += ", by class";
    for (const FittedValue& fitted : run.fitted->fittedValues)
        text += fmt::format("; {} {:.3f}", fitted.name, fitted.value);
    return text + ".";
}

}  // namespace beliefscope
