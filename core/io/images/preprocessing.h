#pragma once

#include "core/base/image.h"

namespace beliefscope {

enum class Fit {
    Crop,    ///< resize the short side, then crop the centre
    Squash,  ///< resize both sides
};
template <>
inline constexpr std::string_view kNames<Fit> = "crop|squash";

/// Where a crop starts when an odd number of pixels is cut off. One pixel can move a probability by several points.
enum class CropOffset {
    Nearest,  ///< half rounds to even, as in torchvision and timm
    Down,     ///< as in Hugging Face's processors
};
template <>
inline constexpr std::string_view kNames<CropOffset> = "nearest|down";

/// torchvision's Resize, CenterCrop, ToTensor and Normalize. What is not given is left for another source to fill.
struct Preprocessing {
    /// Where no source gives it, a study assumes one from its images.
    std::optional<Size> size;
    /// The short side before the crop. By default it is the least that covers `size`.
    std::optional<int> resize;
    /// By default, the first of each enumeration.
    std::optional<Fit> fit;
    std::optional<Interpolation> interpolation;
    std::optional<CropOffset> cropOffset;
    /// One value, or one for each of red, green and blue. With none, pixels stay between 0 and 1.
    std::vector<float> mean;
    std::vector<float> deviation;
    /// The value that counts as 1 in an image of more than 8 bits. By default it is the largest that the file allows.
    std::optional<float> white;

    /// With its gaps filled from `other`. A borrowed `resize` keeps its proportion to the size.
    Preprocessing orElse(const Preprocessing& other) const;
    /// Such as "32×32, centre crop, mean 0.5, std 0.25".
    std::string description() const;

    bool operator==(const Preprocessing&) const = default;
};

inline constexpr int kLargestInputSide = 4096;

/// These read what the user typed, and throw UsageError. A size is N or HxW.
Size parseSize(std::string_view text);
int parseSide(std::string_view text);
float parseWhite(std::string_view text);
std::vector<float> parseMean(std::string_view text);
std::vector<float> parseDeviation(std::string_view text);

}  // namespace beliefscope
