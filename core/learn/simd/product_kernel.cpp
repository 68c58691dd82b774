#include "core/learn/simd/product_kernel.h"

#include <algorithm>
#include <array>

// Vectors whose length is not known when compiling cannot be put in an array.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Highway compiles this file once for each instruction set, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/learn/simd/product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace beliefscope::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// A tile of the result is two vectors wide, and has as many rows as the registers hold.
constexpr std::size_t kTileRows = HWY_TARGET <= HWY_AVX3 ? 12 : 6;
/// This many panels fit in the second-level cache.
constexpr std::size_t kBytesInBlock = 256 << 10;

template <class T>
constexpr std::size_t kLanes = hn::MaxLanes(hn::ScalableTag<T>());

/// Adds to a tile that is `Vectors` wide. `left` has kTileRows rows of kProductDepth.
template <std::size_t Vectors, class T>
HWY_INLINE void addTile(const T* left, const T* panel, std::size_t depth, T* result, std::ptrdiff_t stride) {
    const hn::ScalableTag<T> tag;
    std::array<hn::Vec<decltype(tag)>, kTileRows * Vectors> sums;
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (std::size_t k = 0; k < depth; ++k, panel += 2 * kLanes<T>) {
#pragma GCC unroll 24
        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] = hn::MulAdd(hn::Set(tag, left[i / Vectors * kProductDepth + k]),
                                 hn::Load(tag, panel + i % Vectors * kLanes<T>), sums[i]);
        }
    }
#pragma GCC unroll 24
    for (std::size_t i = 0; i < sums.size(); ++i) {
        T* place = result + static_cast<std::ptrdiff_t>(i / Vectors) * stride + i % Vectors * kLanes<T>;
        hn::StoreU(hn::Add(hn::LoadU(tag, place), sums[i]), tag, place);
    }
}

/// A tile at the edge of the result is computed in full, so that every sum is rounded in the same way.
template <class T>
HWY_INLINE void addPartOfTile(const T* left, const T* panel, const ProductStep<T>& step, T* result, std::size_t rows,
                              std::size_t columns) {
    constexpr std::size_t kWidth = 2 * kLanes<T>;
    std::array<T, kTileRows * kWidth> tile{};
    if (columns > kLanes<T>) {
        addTile<2>(left, panel, step.depth, tile.data(), kWidth);
    } else {
        addTile<1>(left, panel, step.depth, tile.data(), kWidth);
    }
    for (std::size_t i = 0; i < rows; ++i, result += step.resultRowStride) {
        for (std::size_t j = 0; j < columns; ++j) result[j] += tile[i * kWidth + j];
    }
}

template <class T>
HWY_INLINE void copyRows(const ProductStep<T>& step, std::size_t first, std::size_t rows, T* copy) {
    const T* row = step.left + static_cast<std::ptrdiff_t>(first) * step.leftRowStride;
    if (step.leftColumnStride == 1) {
        for (std::size_t i = 0; i < rows; ++i, row += step.leftRowStride) {
            for (std::size_t k = 0; k < step.depth; ++k) copy[i * kProductDepth + k] = row[k];
        }
    } else {
        for (std::size_t k = 0; k < step.depth; ++k, row += step.leftColumnStride) {
            for (std::size_t i = 0; i < rows; ++i)
                copy[i * kProductDepth + k] = row[static_cast<std::ptrdiff_t>(i) * step.leftRowStride];
        }
    }
    std::fill(copy + rows * kProductDepth, copy + kTileRows * kProductDepth, 0);
}

template <class T>
HWY_INLINE void addStep(const ProductStep<T>& step) {
    constexpr std::size_t kWidth = 2 * kLanes<T>;
    const std::size_t inBlock = kBytesInBlock / sizeof(T) / step.depth / kWidth * kWidth;
    alignas(64) std::array<T, kTileRows * kProductDepth> left;
    for (std::size_t block = 0; block < step.columns; block += inBlock) {
        for (std::size_t row = 0; row < step.rows; row += kTileRows) {
            const std::size_t rows = std::min(kTileRows, step.rows - row);
            copyRows(step, row, rows, left.data());
            for (std::size_t column = block; column < std::min(step.columns, block + inBlock); column += kWidth) {
                const T* panel = step.panels + column * step.depth;
                T* result = step.result + static_cast<std::ptrdiff_t>(row) * step.resultRowStride + column;
                if (rows == kTileRows && column + kWidth <= step.columns) {
                    addTile<2>(left.data(), panel, step.depth, result, step.resultRowStride);
                } else {
                    addPartOfTile(left.data(), panel, step, result, rows, std::min(kWidth, step.columns - column));
                }
            }
        }
    }
}

void addFloatStep(const ProductStep<float>& step) {
    addStep(step);
}

void addDoubleStep(const ProductStep<double>& step) {
    addStep(step);
}

std::size_t lanesOfPanel(std::size_t valueSize) {
    return 2 * (valueSize == sizeof(float) ? kLanes<float> : kLanes<double>);
}

}  // namespace beliefscope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace beliefscope {

HWY_EXPORT(addFloatStep);
HWY_EXPORT(addDoubleStep);
HWY_EXPORT(lanesOfPanel);

std::size_t panelWidth(std::size_t valueSize) {
    return HWY_DYNAMIC_DISPATCH(lanesOfPanel)(valueSize);
}

void addProductStep(const ProductStep<float>& step) {
    HWY_DYNAMIC_DISPATCH(addFloatStep)(step);
}

void addProductStep(const ProductStep<double>& step) {
    HWY_DYNAMIC_DISPATCH(addDoubleStep)(step);
}

}  // namespace beliefscope
#endif
