#include "core/learn/simd/exponentials.h"

#include <algorithm>
#include <array>
#include <vector>

// Vectors whose length is not known when compiling cannot be put in an array.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/simd/exponentials.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This one must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace beliefscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> kFloats;

HWY_INLINE void siluOfVector(float* values, float* slopes) {
    const auto one = hn::Set(kFloats, 1);
    const auto x = hn::LoadU(kFloats, values);
    const auto exponent = hn::Min(hn::Max(hn::Neg(x), hn::Set(kFloats, -40)), hn::Set(kFloats, 40));
    const auto gate = hn::Div(one, hn::Add(one, hn::Exp(kFloats, exponent)));
    const auto y = hn::Mul(x, gate);
    hn::StoreU(y, kFloats, values);
    if (slopes != nullptr) hn::StoreU(hn::MulAdd(y, hn::Sub(one, gate), gate), kFloats, slopes);
}

void siluOfAll(std::span<float> values, float* slopes) {
    constexpr std::size_t kStep = hn::MaxLanes(kFloats);
    const std::size_t rest = values.size() % kStep;
    const std::size_t whole = values.size() - rest;
    for (std::size_t i = 0; i < whole; i += kStep) siluOfVector(&values[i], slopes != nullptr ? slopes + i : nullptr);
    std::array<float, 2 * kStep> last{};
    std::copy_n(values.data() + whole, rest, last.data());
    siluOfVector(last.data(), &last[kStep]);
    std::copy_n(last.data(), rest, values.data() + whole);
    if (slopes != nullptr) std::copy_n(&last[kStep], rest, slopes + whole);
}

/// `offsets` are the logits less the largest, padded to whole vectors with values that are too low to count.
Moments momentsOfOffsets(std::span<const double> offsets, double beta) {
    const hn::ScalableTag<double> tag;
    auto sum = hn::Zero(tag);
    auto first = sum;
    auto second = sum;
    for (std::size_t i = 0; i < offsets.size(); i += hn::Lanes(tag)) {
        const auto offset = hn::LoadU(tag, &offsets[i]);
        const auto weight = hn::Exp(tag, hn::Mul(offset, hn::Set(tag, beta)));
        sum = hn::Add(sum, weight);
        first = hn::MulAdd(weight, offset, first);
        second = hn::MulAdd(hn::Mul(weight, offset), offset, second);
    }
    const double total = hn::GetLane(hn::SumOfLanes(tag, sum));
    const double mean = hn::GetLane(hn::SumOfLanes(tag, first)) / total;
    return {mean, hn::GetLane(hn::SumOfLanes(tag, second)) / total - mean * mean, std::log(total)};
}

}  // namespace beliefscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beliefscope {

HWY_EXPORT(siluOfAll);
HWY_EXPORT(momentsOfOffsets);

Moments momentsUnderSoftmax(std::span<const float> logits, double beta) {
    constexpr std::size_t kMostLanes = 8;
    const double top = std::ranges::max(logits);
    std::vector<double> offsets((logits.size() + kMostLanes - 1) / kMostLanes * kMostLanes, -1000 / beta);
    std::ranges::transform(logits, offsets.begin(), [&](double logit) { return std::max(logit - top, -1000 / beta); });
    const Moments moments = HWY_DYNAMIC_DISPATCH(momentsOfOffsets)(offsets, beta);
    return {top + moments.mean, moments.variance, beta * top + moments.logSum};
}

void applySilu(std::span<float> values, float* slopes) {
    HWY_DYNAMIC_DISPATCH(siluOfAll)(values, slopes);
}

}  // namespace beliefscope
#endif
