#pragma once

#include <mutex>

#include "core/where/bank_plan.h"

namespace beliefscope {

/// Distances from a bank of patches. Both parts are empty if they were not asked for, or if there is no bank.
struct PatchDistances {
    PlaceGrid grid;
    std::shared_ptr<const PatchBank> bank;
};

/// What the network says about each place in one image.
struct ImagePlaces {
    PlaceGrid logits;
    /// From the reference set's patches: those of the pass classes, if any are named.
    PatchDistances strange;
    /// From the patches of all the classes, so that a known kind of defect is not called unknown.
    PatchDistances novelty;
    /// The scale of the scan, or 0.
    int scale = 0;
    /// With pass classes and `strange`: the largest log-odds of a defect in each of some good images or crops, sorted.
    std::vector<double> peaksOfGood;
    /// Whether the whole image goes to review. A scan does not use that.
    bool isSuspect = false;
};

struct PlaceRequest {
    bool wantsStrange = false;
    bool wantsNovelty = false;
    /// With a scale from `scanScales`, the image is scanned in crops.
    int scale = 0;
};

/// Makes the maps of a study's images, and keeps the banks of patches that they need. It serves all the later states
/// of one study. Any thread may call it, and the study must have a model of images.
class PlaceMapper {
public:
    /// Returns false if the model's features are not pooled from a map, so that only occlusion can map it.
    bool canMap(const Study& study) { return readerFor(study).hasPlaces(); }
    std::vector<ImagePlaces> placesOf(const Analysis& analysis, const Rows& rows, const PlaceRequest& request,
                                      const Job& job = {});

private:
    const PlaceReader& readerFor(const Study& study);
    std::shared_ptr<const PatchBank> bankFor(const Analysis& analysis, bool onlyPassing, int scale, const Job& job);

    std::mutex mutex_;
    std::optional<PlaceReader> reader_;
    std::vector<std::shared_ptr<const PatchBank>> banks_;
};

/// Returns the classes whose support is mapped unless others are chosen: the defects if pass classes are named, and
/// otherwise the top class.
ClassSet usualTarget(const Analysis& analysis, std::size_t row);

/// Returns the log-odds of a set under the softmax: log Σ exp(oₖ) over its classes, less the same over the others.
/// The set must be neither ∅ nor Ω.
double logOddsOf(std::span<const float> logits, const ClassSet& classes);

/// Returns those log-odds at each place.
PlaceGrid supportFor(const PlaceGrid& logits, const ClassSet& classes);

/// Returns how far the set's log-odds fall when each part of the image is covered. It takes 82 passes.
PlaceGrid supportByOcclusion(const Analysis& analysis, std::size_t row, const ClassSet& classes, const Job& job = {});

/// Lays the result of `occlusionEffects` over the area that the network saw.
inline PlaceGrid occlusionGrid(const Matrix<float>& effects, const Bounds& seen) {
    return {seen,
            {static_cast<int>(effects.rows()), static_cast<int>(effects.columns())},
            {effects.values().size(), 1, effects.values()}};
}

}  // namespace beliefscope
