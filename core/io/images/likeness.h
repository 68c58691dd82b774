#pragma once

#include <array>
#include <span>

#include "core/base/image.h"

namespace beliefscope {

inline constexpr int kMiniatureSide = 8;

/// An image shrunk to a few grey levels. Resizing and compression hardly change it.
using Miniature = std::array<float, std::size_t{kMiniatureSide} * kMiniatureSide>;

Miniature miniatureOf(const Image& rgb);

/// No two miniatures of copies are further apart than this, by Euclidean distance.
inline constexpr double kFurthestMiniatures = 16.0 * kMiniatureSide;

/// Returns whether two miniatures are close enough, for their contrast, that their images may be copies.
bool mayBeCopies(std::span<const float> one, std::span<const float> other);

/// Returns whether two RGB images differ only as resizing and compression would make them. They must share their fine
/// detail, and neither may have a spot that the other lacks, since that may be a defect.
bool areCopies(const Image& one, const Image& other);

}  // namespace beliefscope
