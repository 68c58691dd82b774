#pragma once

#include "core/analysis/explanation.h"
#include "core/io/images/alterations.h"

namespace beliefscope {

// Probes run the network again on changed copies of one image. Running and judging are apart, so that a change of
// method runs nothing, unless its passes differ.

/// Why a sample cannot be probed, in a sentence.
std::optional<std::string> whyNoProbe(const Study& study, std::size_t row);

struct Judgement {
    Beliefs beliefs;
    Decisions decisions;
    std::vector<Accord> accord;
};

/// By the same fit and rule as judged `row`, so that an unchanged copy gets the same beliefs.
Judgement judgeAs(const Analysis& analysis, std::size_t row, Outputs outputs, const Job& job = {});

/// The image is cut into this many cells each way, and each square of 2×2 cells is covered in turn.
inline constexpr int kOcclusionCells = 10;

/// The image as it is, then each covered copy.
Outputs runOcclusions(const Analysis& analysis, const Image& view, const Job& job = {});

/// For each cell, the mass that `classes` loses, on average, when the cell is covered. It is negative where a part of
/// the image speaks against the set.
Matrix<float> occlusionEffects(const Beliefs& ofOcclusions, std::span<const int> classes);

/// `altered`, and then attacked away from the class of `row`.
Image changedView(const Study& study, std::size_t row, const Image& view, const Image& other,
                  const Alterations& amounts);

inline constexpr std::size_t kSweepSteps = 21;

/// One alteration in equal steps over its range, with the others as they are.
Outputs runSweep(const Analysis& analysis, std::size_t row, const Image& view, const Image& other, Alterations amounts,
                 Alteration swept, const Job& job = {});

/// The sets that hold the most mass anywhere in `beliefs`, smallest first.
std::vector<ClassSet> leadingSets(const Beliefs& beliefs, std::size_t most);

}  // namespace beliefscope
