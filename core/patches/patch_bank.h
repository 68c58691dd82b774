#pragma once

#include "core/learn/neighbour_search.h"
#include "core/methods/novelty_ranks.h"
#include "core/patches/place_reader.h"
#include "core/study/study.h"

namespace beliefscope {

inline constexpr std::size_t kMostImagesInBank = 125;
/// Forty calibrating images are enough to call a place unknown at α = 0.05.
inline constexpr std::size_t kEnoughCalibrating = 40;
inline constexpr std::size_t kMostCalibrating = 80;

/// The images that a bank of patches is made from.
struct BankPlan {
    /// Their patches fill the bank.
    Rows known;
    /// Ordinary images, which show how far from the bank ordinary patches lie.
    Rows calibrating;
    /// With a scale, crops of those images are used as in a scan. With 0, they are used whole.
    int scale = 0;
    /// The pass classes, if the bank has just their images.
    Words passClasses;
    /// All the images that could have been chosen, in order of their rows.
    Rows eligible;

    /// Returns whether a bank of the other plan will do for this one. Each label changes the plan a little, and a bank
    /// takes seconds to make. So it will do if all its images are still eligible, and it has nearly as many.
    bool isServedBy(const BankPlan& other) const;
};

/// About 8,000 patches of ordinary images. A place is strange if its patch is far from all of them, as in PatchCore
/// (Roth et al. 2022). Many threads may use a bank at once.
class PatchBank {
public:
    /// There must be a known image. Those that have changed on disk are passed over.
    PatchBank(const PlaceReader& reader, const Study& study, BankPlan plan, const Job& job = {});

    const BankPlan& plan() const { return plan_; }
    /// Returns the distance of each patch from its nearest in the bank. The patches of the same `row` are left out.
    PlaceGrid distancesOf(const PlaceGrid& patches, std::size_t row) const;

    /// The largest distance in each calibrating image or crop.
    const NoveltyRanks& peaks() const { return peaks_; }
    /// The features of the places in those images or crops.
    const std::vector<PlaceGrid>& ordinaryFeatures() const { return ordinaryFeatures_; }
    /// The distance that nine in ten ordinary patches stay within, and the one that half of those peaks stay within.
    std::pair<double, double> usualDistances() const { return usual_; }

private:
    void calibrate(const PlaceReader& reader, const Study& study, const Job& job);

    BankPlan plan_;
    std::optional<NeighbourSearch> search_;
    Rows rowOfPatch_;
    NoveltyRanks peaks_{{}};
    std::vector<PlaceGrid> ordinaryFeatures_;
    std::pair<double, double> usual_{0.5, 0.8};
};

}  // namespace beliefscope
