#pragma once

#include "core/analysis/explanation.h"
#include "core/where/image_places.h"

namespace beliefscope {

/// Calibrated belief at each place of an image, whatever the study's own method and rule. A place's logits share the
/// belief among sets of classes. It gets mass on ∅ if its patch is further from the reference set than any patch in
/// nearly all ordinary images:
///
///     m(∅) = max(0, 1 − P/α),     P = the rank of its distance among those images' largest distances
///
/// So at most α of ordinary images have any such place. Nothing is promised about the classes, though pass classes
/// get a head start that keeps nearly all good images clear.
class PlaceBeliefs {
public:
    /// The grid is finer than the network's, but has at most about `mostScores` cells × classes.
    PlaceBeliefs(const Analysis& analysis, const ImagePlaces& places, std::size_t mostScores = 4'000'000);

    /// The mass of each cell's decided set.
    const PlaceGrid& strength() const { return strength_; }
    std::span<const int> decidedAt(std::size_t cell) const { return decisions_.set(cell); }
    Explanation explanationAt(const Study& study, std::size_t cell) const {
        return explainPlace(study, beliefs_, cell, decidedAt(cell));
    }
    /// Returns the decided sets that hold the most belief over the image, the heaviest first. Ω is left out.
    std::vector<ClassSet> leadingSets(std::size_t most) const;

private:
    PlaceGrid strength_;
    Beliefs beliefs_;
    Decisions decisions_;
};

/// Returns two or three sentences that say which guarantees hold for the verdicts of these places.
std::string guaranteeOfPlaces(const Analysis& analysis, const ImagePlaces& places);

}  // namespace beliefscope
