#pragma once

#include <array>
#include <span>

#include "core/base/image.h"

namespace beliefscope {

enum class Alteration { Rotation, Blur, Noise, Brightness, Blend, Attack };
inline constexpr std::size_t kAlterationCount = 6;

/// How far an image is changed in each way. At 0 it is left as it is.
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

/// Rotation is in degrees clockwise; blur is σ as a share of the short side; noise is σ, and brightness an offset, as
/// shares of white; blend is the share of the other image; attack is FGSM's ε, as a share of white.
AmountRange rangeOf(Alteration which);

/// Blends, turns, blurs, brightens, then adds noise, which is the same on every call. `other` has the image's shape,
/// or is empty. The attack is left to the caller, since it takes the network.
Image altered(const Image& image, const Alterations& amounts, const Image& other);

/// Each value moved by `step`, a share of white that is rounded to whole levels, the way that its slope says. `slopes`
/// is channels × height × width.
Image stepped(Image image, std::span<const float> slopes, double step);

/// With the rectangle from `top` and `left` filled with the image's mean colour.
Image covered(const Image& image, int top, int left, Size size);

}  // namespace beliefscope
