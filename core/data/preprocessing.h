#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/image.h"

namespace beliefscope {

enum class Fit {
    Crop,    ///< resize the short side, then crop the centre
    Squash,  ///< resize both sides
};

/// torchvision's Resize, CenterCrop, ToTensor and Normalize.
struct Preprocessing {
    /// Where it is not given, a study assumes one from its images.
    std::optional<Size> size;
    /// The short side before the crop. By default it is the least that covers `size`.
    std::optional<int> resize;
    Fit fit = Fit::Crop;
    Interpolation interpolation = Interpolation::Bilinear;
    /// One value, or one for each of red, green and blue. With none, pixels stay between 0 and 1.
    std::vector<float> mean;
    std::vector<float> deviation;

    /// Such as "32×32, centre crop, mean 0.5, std 0.25".
    std::string description() const;
};

inline constexpr int kLargestInputSide = 4096;

/// These read what the user typed, and throw UsageError. A size is N or HxW.
Size parseSize(std::string_view text);
int parseSide(std::string_view text);
std::vector<float> parseMean(std::string_view text);
std::vector<float> parseDeviation(std::string_view text);

/// The network's input for an RGB image: channels × height × width. `steps` must have a size.
std::vector<float> preprocess(const Image& rgb, const Preprocessing& steps, int channels);

}  // namespace beliefscope
