#pragma once

#include "core/base/image.h"

namespace beliefscope {

/// An image and its halvings, so that any part of it can be drawn quickly at any zoom.
class Pyramid {
public:
    explicit Pyramid(Image image);

    const Image& original() const { return levels_.front(); }
    /// Returns the smallest level that still has `zoom` pixels for each of the original's.
    const Image& levelFor(double zoom) const;
    /// Returns the levels that the darkest and the brightest 0.5% of the values lie beyond.
    std::pair<int, int> usedRange() const { return usedRange_; }

private:
    std::vector<Image> levels_;
    std::pair<int, int> usedRange_;
};

}  // namespace beliefscope
