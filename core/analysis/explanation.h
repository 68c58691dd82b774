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

/// What is worth showing of one sample's beliefs, however many classes there are.
struct Explanation {
    Verdict verdict = Verdict::Sure;
    /// Such as "cat or dog".
    std::string headline;
    std::string sentence;
    int label = kUnlabelled;
    bool isNested = true;

    /// ∅, Ω, the chosen set, the smallest set that holds the true class, and the heaviest of the others.
    std::vector<SetRow> sets;
    std::size_t foldedSets = 0;
    double foldedMass = 0;
    /// By falling BetP: the best few, and the true class.
    std::vector<ClassRow> classes;
    /// Under EDL and SLUE.
    std::optional<Opinion> opinion;
    /// Under a method that combines evidence.
    std::optional<Accord> accord;
};

/// The bars alone, for beliefs that belong to no analysis: it has no words.
Explanation explainMasses(const Beliefs& beliefs, std::size_t row, const ClassSet& chosen, int label);

/// For one row of any table of beliefs: a study's samples, or the cells of a map.
Explanation explain(const Analysis& analysis, const Beliefs& beliefs, const Decisions& decisions, std::size_t row,
                    int label);
/// The same, with its conflict and ignorance.
Explanation explain(const Analysis& analysis, const Assessment& assessment, const Decisions& decisions, std::size_t row,
                    int label);
Explanation explainSample(const Analysis& analysis, std::size_t row);

/// With its lightest sets folded until `most` are left, though never the chosen one.
Explanation condensed(Explanation explanation, std::size_t most);

/// "cat", "cat or dog", "unknown" for ∅, "anything" for Ω.
std::string nameOfSet(const std::vector<std::string>& classNames, std::span<const int> classes);
inline std::string nameOfSet(const Study& study, std::span<const int> classes) {
    return nameOfSet(study.classes(), classes);
}

/// What the method was fitted on and what it found, in a sentence.
std::string describeFit(const Analysis& analysis);

}  // namespace beliefscope
