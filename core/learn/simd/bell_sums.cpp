#include "core/learn/simd/bell_sums.h"

#include <algorithm>
#include <array>
#include <cmath>

// Vectors whose length is not known when compiling cannot be put in an array.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/simd/bell_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beliefscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kBellLanes>;
using Wholes = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr int kMantissaBits = 23;

constexpr std::size_t kStep = hn::MaxLanes(Floats());

/// A bell is one long chain of steps, each waiting for the last. Taking each step for several vectors keeps the CPU
/// busy.
template <std::size_t N>
using Several = std::array<Vector, N>;

HWY_INLINE Vector all(float value) {
    return hn::Set(Floats(), value);
}

/// With k the power of 2 nearest to x, log x = log k + 2 artanh((x − k)/(x + k)). The result is right to 2e-7 of
/// itself, also near 1, where a steep bell magnifies any error. The coefficients here and below are minimax fits.
template <std::size_t N>
HWY_INLINE Several<N> logBase2(Several<N> x) {
    constexpr int kUpFromRootOfTwo = 0x004afb0d;
    Several<N> whole;
    for (std::size_t i = 0; i < N; ++i) {
        const auto bits = hn::Add(hn::BitCast(Wholes(), x[i]), hn::Set(Wholes(), kUpFromRootOfTwo));
        const auto k = hn::And(bits, hn::Set(Wholes(), -(1 << kMantissaBits)));
        whole[i] = hn::MulAdd(hn::ConvertTo(Floats(), k), all(0x1p-23F), all(-127));
        x[i] = hn::Div(hn::Sub(x[i], hn::BitCast(Floats(), k)), hn::Add(x[i], hn::BitCast(Floats(), k)));
    }
    for (std::size_t i = 0; i < N; ++i) {
        const Vector square = hn::Mul(x[i], x[i]);
        const Vector slope =
            hn::MulAdd(hn::MulAdd(square, all(0.595781441F), all(0.96158831F)), square, all(2.88539042F));
        x[i] = hn::MulAdd(x[i], slope, whole[i]);
    }
    return x;
}

/// Returns 1/(1 + 2^y) for y = power · logarithm. Near 0, 2^f is (f² + bf + a)/(f² − bf + a) to 5e-7.
HWY_INLINE Vector heightAt(Vector logarithm, Vector power) {
    const Vector rounder = all(0x1.8p23F);  // a sum with it has the nearest whole number in its last bits
    const Vector rounded = hn::MulAdd(logarithm, power, rounder);
    const Vector f = hn::MulSub(logarithm, power, hn::Sub(rounded, rounder));
    const Vector even = hn::MulAdd(f, f, all(25.0391067F));
    const Vector below = hn::NegMulAdd(f, all(8.67783884F), even);
    const auto above = hn::Add(hn::BitCast(Wholes(), hn::MulAdd(f, all(8.67783884F), even)),
                               hn::ShiftLeft<kMantissaBits>(hn::BitCast(Wholes(), rounded)));
    return hn::Div(below, hn::Add(below, hn::BitCast(Floats(), above)));
}

/// Adds to the sums of N vectors of samples.
template <std::size_t N>
HWY_INLINE void addSeveral(std::span<const PackedBell> bells, const float* logits, std::size_t stride, float* sums) {
    for (const PackedBell& bell : bells) {
        const float* own = logits + bell.logit * stride;
        const Vector rest = all(bell.centreRest * bell.perHalfWidth);
        Several<N> x;
        for (std::size_t i = 0; i < N; ++i) {
            const Vector offset = hn::MulSub(hn::Sub(hn::LoadU(Floats(), own + i * kStep), all(bell.centre)),
                                             all(bell.perHalfWidth), rest);
            x[i] = hn::Min(hn::Max(hn::Abs(offset), all(bell.nearest)), all(bell.farthest));
        }
        x = logBase2(x);
        for (std::size_t i = 0; i < N; ++i)
            hn::StoreU(hn::Add(hn::LoadU(Floats(), sums + i * kStep), heightAt(x[i], all(bell.power))), Floats(),
                       sums + i * kStep);
    }
}

void addHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums) {
    std::size_t first = 0;
    for (; first + 6 * kStep <= sums.size(); first += 6 * kStep)
        addSeveral<6>(bells, logits + first, sums.size(), &sums[first]);
    for (; first + 2 * kStep <= sums.size(); first += 2 * kStep)
        addSeveral<2>(bells, logits + first, sums.size(), &sums[first]);
    if (first < sums.size()) addSeveral<1>(bells, logits + first, sums.size(), &sums[first]);
}

}  // namespace beliefscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beliefscope {

HWY_EXPORT(addHeights);

PackedBell packBell(int logit, double centre, double halfWidth, double power) {
    // A steeper bell is a step in float anyway. The other limits keep every product finite.
    power = std::min(power, 1e8);
    const double reach = std::exp2(std::min(60 / power, 120.0));
    return {logit,
            static_cast<float>(centre),
            static_cast<float>(centre - static_cast<float>(centre)),
            static_cast<float>(std::clamp(1 / halfWidth, 1e-37, 1e37)),
            static_cast<float>(power),
            static_cast<float>(1 / reach),
            static_cast<float>(reach)};
}

void addBellHeights(std::span<const PackedBell> bells, const float* logits, std::span<float> sums) {
    HWY_DYNAMIC_DISPATCH(addHeights)(bells, logits, sums);
}

}  // namespace beliefscope
#endif
