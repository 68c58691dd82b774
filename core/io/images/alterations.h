#pragma once

#include <array>
#include <span>

#include "core/base/image.h"

namespace beliefscope {

enum class Alteration { Rotation, Blur, Noise, Brightness, Blend, Attack };
inline constexpr std::size_t kAlterationCount = 6;

/// The amount of each alteration to an image. An amount of 0 leaves the image unchanged.
class Alterations {
public:
    double& operator[](Alteration which) { return amounts_[static_cast<std::size_t>(which)]; }
    double operator[](Alteration which) const { return amounts_[static_cast<std::size_t>(which)]; }
    bool operator==(const Alterations&) const = default;

private:
    std::array<double, kAlterationCount> amounts_{};
};

struct AmountRange {
    double least = 0;
    double most = 0;
};

/// Returns the allowed range of an amount. Rotation is in degrees clockwise. Blur is σ as a share of the short side.
/// Blend is the share of the other image. Noise (σ), brightness (an offset) and attack (FGSM's ε) are on a scale where
/// white is 1.
AmountRange rangeOf(Alteration which);

/// Blends, rotates, blurs and brightens the image, then adds noise, which is the same on every call. `other` must have
/// the image's shape or be empty. The caller applies the attack, since that needs the network.
Image altered(const Image& image, const Alterations& amounts, const Image& other);

/// Takes one FGSM step: moves each value by `step` in the direction that `signs` gives. `step` is on a scale where
/// white is 1, and is rounded to whole 8-bit levels. `signs` is channels × height × width.
Image fgsmStep(Image image, std::span<const float> signs, double step);

/// Returns the image with one rectangle filled with the image's mean colour.
Image occluded(const Image& image, int top, int left, Size size);

}  // namespace beliefscope
