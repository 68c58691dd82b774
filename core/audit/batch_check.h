#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

/// On average, at most this share of the samples that a batch check calls new is ordinary.
inline constexpr double kFalseDiscoveries = 0.2;

/// How the data, taken as one batch, compares with the reference set.
///
/// New things usually come several at a time and resemble each other, so a sample's novelty is raised if its neighbours
/// in the batch are strange too. Half of the reference set is pooled with the batch and treated just like it. A
/// sample's rank among that half is therefore still a conformal p-value (Marandon, Lei, Mary and Roquain 2024).
///
/// A score depends on the rest of the batch, so it never changes a verdict.
struct BatchCheck {
    Rows rows;
    /// The score and the p-value of each of `rows`. They are empty if the study allows no novelty score.
    std::vector<double> scores;
    std::vector<double> pValues;
    /// The scores of the reference samples that were pooled with the batch.
    std::vector<double> referenceScores;

    /// The same rows by falling score.
    Rows strangestFirst;

    std::optional<double> newShare;
    /// A lower bound at the level kConfidence.
    std::optional<double> newShareAtLeast;
    /// The samples that are probably new, in groups that look alike. The largest group and the strangest samples come
    /// first.
    std::vector<Rows> newGroups;

    /// The p-value for the data and the reference set being drawn alike. It combines the three tests below.
    double driftP = 1;
    /// A test of the model's top classes, the reference set first.
    MixTest mix;
    /// A test of the margin between the model's two best classes, the reference set first.
    RankTest confidence;
    double noveltyP = 1;

    bool isStranger() const;
    bool hasDrifted() const { return driftP < 0.01; }
    Rows newRows() const;
    std::optional<std::size_t> placeOf(std::size_t row) const;
};

/// Returns nothing if the study has no reference set, no data or no logits. The result is the same under every method.
std::optional<BatchCheck> checkBatch(const Analysis& analysis, const Job& job = {});

}  // namespace beliefscope
