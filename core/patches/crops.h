#pragma once

#include <random>

#include "core/patches/place_reader.h"

namespace beliefscope {

// A scan's `scale` is the number of the image's pixels, each way, that go into one pixel of the network's input.

/// Returns the scales at which an image can be scanned, the finest first. There are none unless the image is at least
/// twice the input in one direction, and none that would take more than 2,000 crops.
std::vector<int> scanScales(Size image, Size input);

/// Returns crops that cover the image, and overlap by at least a quarter.
std::vector<Crop> cropsOver(Size image, Size input, int scale);

Crop randomCrop(Size image, Size input, int scale, std::mt19937_64& random);

}  // namespace beliefscope
