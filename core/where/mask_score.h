#pragma once

#include "core/metrics/two_sample.h"
#include "core/patches/place_grid.h"

namespace beliefscope {

/// A map's peak hits a mask if it is within this share of the image's side from a marked pixel.
inline constexpr double kReachOfHit = 0.045;

bool isHit(Point peak, const Image& mask);

/// How well some maps find what their images' masks mark.
class MaskScore {
public:
    /// `map` has one value for each cell. A map that is empty is not counted.
    void add(const PlaceGrid& map, const Image& mask);

    const Count& hits() const { return hits_; }
    /// The mean, over the images, of the chance that a cell with a marked pixel has a larger value than one without.
    std::optional<double> pixelAuroc() const;

private:
    Count hits_;
    std::vector<double> aurocs_;
};

}  // namespace beliefscope
