#pragma once

#include "core/analysis/explanation.h"
#include "core/io/images/alterations.h"

namespace beliefscope {

// A probe runs the network again on changed copies of one image. Running and judging are separate steps, so a change of
// method needs no new run unless its passes differ.

/// Returns a sentence that says why a sample cannot be probed, if it cannot.
std::optional<std::string> whyNoProbe(const Study& study, std::size_t row);

struct Judgement {
    Beliefs beliefs;
    Decisions decisions;
    std::vector<Accord> accord;
};

/// Judges outputs by the fit and rule that judged `row`, so that an unchanged copy gets the same beliefs.
Judgement judgeAs(const Analysis& analysis, std::size_t row, Outputs outputs, const Job& job = {});

/// The image is cut into this many cells each way, and each square of 2×2 cells is covered in turn.
inline constexpr int kOcclusionCells = 10;

/// Runs the unchanged image, and then each covered copy.
Outputs runOcclusions(const Analysis& analysis, const Image& view, const Job& job = {});

/// Takes a value for each of those runs, such as a set's mass. Returns how much of it is lost, on average, when each
/// cell is covered.
Matrix<float> occlusionEffects(const std::vector<double>& values);
/// The same for the mass of `classes`. It is negative for a part of the image that speaks against the set.
Matrix<float> occlusionEffects(const Beliefs& ofOcclusions, std::span<const int> classes);

/// Applies the alterations to a view. Any attack comes last, and pushes away from the class of `row`.
Image changedView(const Study& study, std::size_t row, const Image& view, const Image& other,
                  const Alterations& amounts);

inline constexpr std::size_t kSweepSteps = 21;

/// Runs one alteration in equal steps over its range, and holds the others fixed.
Outputs runSweep(const Analysis& analysis, std::size_t row, const Image& view, const Image& other, Alterations amounts,
                 Alteration swept, const Job& job = {});

/// Returns the sets that hold the most mass over all of `beliefs`, smallest first.
std::vector<ClassSet> leadingSets(const Beliefs& beliefs, std::size_t most);

}  // namespace beliefscope
