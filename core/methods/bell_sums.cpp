#include "core/methods/bell_sums.h"

// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/methods/bell_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beliefscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kBellLanes>;
using Wholes = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr int kMantissaBits = 23;

/// The coefficients start with the constant one.
template <class... Rest>
HWY_INLINE Vector polynomial(Vector x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0) {
        return hn::Set(Floats(), first);
    } else {
        return hn::MulAdd(polynomial(x, rest...), x, hn::Set(Floats(), first));
    }
}

/// Right to 2e-7 of itself, also near 1, where a steep bell magnifies any error. Both polynomials are least-squares
/// fits at Chebyshev nodes.
HWY_INLINE Vector logBase2(Vector x) {
    constexpr int kRootOfHalf = 0x3f3504f3;
    const auto bits = hn::BitCast(Wholes(), x);
    const auto exponent = hn::ShiftRight<kMantissaBits>(hn::Sub(bits, hn::Set(Wholes(), kRootOfHalf)));
    const Vector t =
        hn::Sub(hn::BitCast(Floats(), hn::Sub(bits, hn::ShiftLeft<kMantissaBits>(exponent))), hn::Set(Floats(), 1));
    const Vector slope = polynomial(t, 1.44269496F, -0.721352759F, 0.480924039F, -0.360241986F, 0.287075611F,
                                    -0.248821806F, 0.234209851F, -0.146203534F);
    return hn::MulAdd(t, slope, hn::ConvertTo(Floats(), exponent));
}

/// Within ±100, so that neither the result nor its inverse is denormal.
HWY_INLINE Vector powerOf2(Vector x) {
    x = hn::Min(hn::Max(x, hn::Set(Floats(), -100)), hn::Set(Floats(), 100));
    const auto whole = hn::NearestInt(x);
    const Vector part = polynomial(hn::Sub(x, hn::ConvertTo(Floats(), whole)), 1, 0.693147188F, 0.240223489F,
                                   0.055503571F, 0.00966637369F, 0.00133908674F);
    return hn::BitCast(Floats(), hn::Add(hn::BitCast(Wholes(), part), hn::ShiftLeft<kMantissaBits>(whole)));
}

void addHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums) {
    const Floats floats;
    const Vector one = hn::Set(floats, 1);
    for (std::size_t first = 0; first < sums.size(); first += hn::Lanes(floats)) {
        Vector sum = hn::Zero(floats);
        for (const PackedBell& bell : bells) {
            const Vector logit = hn::LoadU(floats, logits + bell.logit * sums.size() + first);
            const Vector offset =
                hn::Sub(hn::Sub(logit, hn::Set(floats, bell.centre)), hn::Set(floats, bell.centreRest));
            const Vector z = hn::Mul(hn::Abs(offset), hn::Set(floats, bell.perHalfWidth));
            const Vector term = powerOf2(hn::Mul(logBase2(z), hn::Set(floats, bell.power)));
            sum = hn::Add(sum, hn::Div(one, hn::Add(one, hn::IfThenZeroElse(hn::Eq(z, hn::Zero(floats)), term))));
        }
        hn::StoreU(hn::Add(sum, hn::LoadU(floats, &sums[first])), floats, &sums[first]);
    }
}

}  // namespace beliefscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beliefscope {

HWY_EXPORT(addHeights);

void addBellHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums) {
    HWY_DYNAMIC_DISPATCH(addHeights)(bells, logits, sums);
}

}  // namespace beliefscope
#endif
