#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// One belief bar.
struct SetRow {
    std::vector<int> classes;  ///< best first
    double mass = 0;
    bool isChosen = false;
    bool holdsTruth = false;
};

struct ClassRow {
    int classIndex = 0;
    double belief = 0;
    double pignistic = 0;
    double plausibility = 0;
};

/// The part of one sample's beliefs that is worth showing. It stays short however many classes there are.
struct Explanation {
    Verdict verdict = Verdict::Sure;
    /// The answer in words, such as "cat or dog".
    std::string headline;
    std::string sentence;
    int label = kUnlabelled;
    bool isNested = true;

    /// The bars: ∅, Ω, the chosen set, the smallest set that holds the true class, and the heaviest of the others.
    std::vector<SetRow> sets;
    std::size_t foldedSets = 0;
    double foldedMass = 0;
    /// The few classes of highest BetP, best first, and the true class.
    std::vector<ClassRow> classes;
    /// It is set under EDL and SLUE.
    std::optional<Opinion> opinion;
    /// It is set under a method that combines evidence.
    std::optional<Accord> accord;
};

/// Returns just the bars, without any words. It is for beliefs that belong to no analysis.
Explanation explainMasses(const Beliefs& beliefs, std::size_t row, const ClassSet& chosen, int label);

/// Explains one row of a table of beliefs, such as a study's samples or the cells of a map.
Explanation explain(const Analysis& analysis, const Beliefs& beliefs, const Decisions& decisions, std::size_t row,
                    int label);
/// Does the same, and adds the row's conflict and ignorance.
Explanation explain(const Analysis& analysis, const Assessment& assessment, const Decisions& decisions, std::size_t row,
                    int label);
Explanation explainSample(const Analysis& analysis, std::size_t row);

/// Explains the beliefs of a place in an image, whose set of largest mass was chosen.
Explanation explainPlace(const Study& study, const Beliefs& beliefs, std::size_t row, std::span<const int> decided);

/// Folds the lightest sets together until `most` are left. The chosen set is always kept.
Explanation condensed(Explanation explanation, std::size_t most);

/// Returns a name such as "cat" or "cat or dog". ∅ is "unknown" and Ω is "anything".
std::string nameOfSet(const std::vector<std::string>& classNames, std::span<const int> classes);
/// The same, but by the set's group where that shortens the classes' names or stands in for a list that is too long,
/// as in "a terrier: Lakeland or Airedale".
std::string nameOfSet(const Study& study, std::span<const int> classes);
/// Returns a name such as "a terrier", if the set has several classes and one group with a true name holds them all.
std::optional<std::string> groupOfSet(const Study& study, std::span<const int> classes);

/// Returns a sentence that says what the method was fitted on and what the fit found.
std::string describeFit(const Analysis& analysis);

}  // namespace beliefscope
