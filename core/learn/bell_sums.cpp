#include "core/learn/bell_sums.h"

#include <array>

// Vectors whose length is not known when compiling cannot be put in an array.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/bell_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beliefscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kBellLanes>;
using Wholes = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr int kMantissaBits = 23;

/// A bell is one long chain of steps, each waiting for the last. Taking each step for several bells keeps the CPU busy.
template <std::size_t N>
using Several = std::array<Vector, N>;

/// The coefficients start with the constant one.
template <std::size_t N, class... Rest>
HWY_INLINE Several<N> polynomial(const Several<N>& x, float first, Rest... rest) {
    Several<N> y;
    if constexpr (sizeof...(rest) == 0) {
        for (Vector& each : y) each = hn::Set(Floats(), first);
    } else {
        y = polynomial(x, rest...);
        for (std::size_t i = 0; i < N; ++i) y[i] = hn::MulAdd(y[i], x[i], hn::Set(Floats(), first));
    }
    return y;
}

/// Right to 2e-7 of itself, also near 1, where a steep bell magnifies any error. Both polynomials are least-squares
/// fits at Chebyshev nodes.
template <std::size_t N>
HWY_INLINE Several<N> logBase2(Several<N> x) {
    constexpr int kRootOfHalf = 0x3f3504f3;
    Several<N> whole;
    for (std::size_t i = 0; i < N; ++i) {
        const auto bits = hn::BitCast(Wholes(), x[i]);
        const auto exponent = hn::ShiftRight<kMantissaBits>(hn::Sub(bits, hn::Set(Wholes(), kRootOfHalf)));
        x[i] =
            hn::Sub(hn::BitCast(Floats(), hn::Sub(bits, hn::ShiftLeft<kMantissaBits>(exponent))), hn::Set(Floats(), 1));
        // The logarithm of 0 must stay hugely negative under the smallest power.
        whole[i] = hn::IfThenElse(hn::RebindMask(Floats(), hn::Eq(bits, hn::Zero(Wholes()))), hn::Set(Floats(), -1e30F),
                                  hn::ConvertTo(Floats(), exponent));
    }
    const Several<N> slope = polynomial(x, 1.44269496F, -0.721352759F, 0.480924039F, -0.360241986F, 0.287075611F,
                                        -0.248821806F, 0.234209851F, -0.146203534F);
    for (std::size_t i = 0; i < N; ++i) x[i] = hn::MulAdd(x[i], slope[i], whole[i]);
    return x;
}

/// Within ±100, so that neither the result nor its inverse is denormal.
template <std::size_t N>
HWY_INLINE Several<N> powerOf2(Several<N> x) {
    const Vector rounder = hn::Set(Floats(), 0x1.8p23F);  // a sum with it has the nearest whole number in its last bits
    Several<N> rounded;
    for (std::size_t i = 0; i < N; ++i) {
        x[i] = hn::Min(hn::Max(x[i], hn::Set(Floats(), -100)), hn::Set(Floats(), 100));
        rounded[i] = hn::Add(x[i], rounder);
        x[i] = hn::Sub(x[i], hn::Sub(rounded[i], rounder));
    }
    x = polynomial(x, 1, 0.693147188F, 0.240223489F, 0.055503571F, 0.00966637369F, 0.00133908674F);
    for (std::size_t i = 0; i < N; ++i) {
        const auto exponent = hn::ShiftLeft<kMantissaBits>(hn::BitCast(Wholes(), rounded[i]));
        x[i] = hn::BitCast(Floats(), hn::Add(hn::BitCast(Wholes(), x[i]), exponent));
    }
    return x;
}

template <std::size_t N>
HWY_INLINE Vector withHeights(Vector sum, const PackedBell* bells, const float* logits, std::size_t stride) {
    const Floats floats;
    const Vector one = hn::Set(floats, 1);
    Several<N> x;
    for (std::size_t i = 0; i < N; ++i) {
        const Vector logit = hn::LoadU(floats, logits + bells[i].logit * stride);
        const Vector offset =
            hn::Sub(hn::Sub(logit, hn::Set(floats, bells[i].centre)), hn::Set(floats, bells[i].centreRest));
        x[i] = hn::Mul(hn::Abs(offset), hn::Set(floats, bells[i].perHalfWidth));
    }
    x = logBase2(x);
    for (std::size_t i = 0; i < N; ++i) x[i] = hn::Mul(x[i], hn::Set(floats, bells[i].power));
    for (const Vector& term : powerOf2(x)) sum = hn::Add(sum, hn::Div(one, hn::Add(one, term)));
    return sum;
}

void addHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums) {
    constexpr std::size_t kAtOnce = 6;
    const Floats floats;
    for (std::size_t first = 0; first < sums.size(); first += hn::Lanes(floats)) {
        Vector sum = hn::LoadU(floats, &sums[first]);
        std::size_t next = 0;
        for (; next + kAtOnce <= bells.size(); next += kAtOnce)
            sum = withHeights<kAtOnce>(sum, &bells[next], logits + first, sums.size());
        for (; next < bells.size(); ++next) sum = withHeights<1>(sum, &bells[next], logits + first, sums.size());
        hn::StoreU(sum, floats, &sums[first]);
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
