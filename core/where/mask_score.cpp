#include "core/where/mask_score.h"

#include <cmath>

#include "core/base/statistics.h"
#include "core/metrics/detection.h"

namespace beliefscope {
namespace {

Point placeOf(const Image& mask, int y, int x) {
    return {(x + 0.5) / mask.size.width, (y + 0.5) / mask.size.height};
}

int pixelOf(double share, int side) {
    return std::clamp(static_cast<int>(share * side), 0, side - 1);
}

bool isMarkedAt(const Image& mask, Point place) {
    return mask.at(pixelOf(place.y, mask.size.height), pixelOf(place.x, mask.size.width), 0) != 0;
}

}  // namespace

bool isHit(Point peak, const Image& mask) {
    const auto [height, width] = mask.size;
    for (int y = pixelOf(peak.y - kReachOfHit, height); y <= pixelOf(peak.y + kReachOfHit, height); ++y) {
        for (int x = pixelOf(peak.x - kReachOfHit, width); x <= pixelOf(peak.x + kReachOfHit, width); ++x) {
            const Point place = placeOf(mask, y, x);
            if (mask.at(y, x, 0) != 0 && std::hypot(place.x - peak.x, place.y - peak.y) <= kReachOfHit) return true;
        }
    }
    return isMarkedAt(mask, peak);
}

void MaskScore::add(const PlaceGrid& map, const Image& mask) {
    if (map.empty()) return;
    hits_.add(isHit(map.peak(), mask));
    std::vector<bool> isMarked(map.values.rows());
    for (int y = 0; y < mask.size.height; ++y) {
        for (int x = 0; x < mask.size.width; ++x) {
            if (mask.at(y, x, 0) == 0) continue;
            if (const auto cell = map.cellAt(placeOf(mask, y, x))) isMarked[*cell] = true;
        }
    }
    std::vector<double> marked;
    std::vector<double> others;
    for (std::size_t cell = 0; cell < isMarked.size(); ++cell) {
        if (std::isnan(map.values(cell, 0))) continue;
        // A small image's pixel covers several cells.
        (isMarked[cell] || isMarkedAt(mask, map.centreOf(cell)) ? marked : others).push_back(map.values(cell, 0));
    }
    if (const auto detection = measureDetection(std::move(others), std::move(marked)))
        aurocs_.push_back(detection->auroc);
}

std::optional<double> MaskScore::pixelAuroc() const {
    return aurocs_.empty() ? std::nullopt : std::optional(mean(aurocs_));
}

}  // namespace beliefscope
