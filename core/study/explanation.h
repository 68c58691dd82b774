#pragma once

#include "core/study/analysis.h"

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
};

/// For one row of any table of beliefs: a study's samples, or the cells of a map.
Explanation explain(const Analysis& analysis, const Beliefs& beliefs, const Decisions& decisions, std::size_t row,
                    int label);
Explanation explainSample(const Analysis& analysis, std::size_t row);

/// With its lightest sets folded until `most` are left, though never the chosen one.
Explanation condensed(Explanation explanation, std::size_t most);

/// "cat", "cat or dog", "unknown" for ∅, "anything" for Ω.
std::string nameOfSet(const Study& study, std::span<const int> classes);

/// What the method was fitted on and what it found, in a sentence.
std::string describeFit(const Analysis& analysis);

}  // namespace beliefscope
