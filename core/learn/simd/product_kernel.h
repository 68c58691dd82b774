#pragma once

#include <cstddef>

namespace beliefscope {

// The inner loops of `Factor`, which is the class to use. They take the widest instructions that this CPU has.

/// A product's sums are taken over this many terms at a time, so that their inputs stay in the cache.
inline constexpr std::size_t kProductDepth = 256;

/// Returns the number of columns in one panel of a packed factor, for values of this many bytes.
std::size_t panelWidth(std::size_t valueSize);

/// One step of result += left · right, for at most kProductDepth columns of `left`.
template <class T>
struct ProductStep {
    const T* left;
    std::ptrdiff_t leftRowStride;
    std::ptrdiff_t leftColumnStride;
    /// The panels of `right`, one after the other. Each has `depth` rows, and the last is padded with zeros.
    const T* panels;
    T* result;
    std::ptrdiff_t resultRowStride;
    std::size_t rows;
    std::size_t depth;
    std::size_t columns;
};

void addProductStep(const ProductStep<float>& step);
void addProductStep(const ProductStep<double>& step);

}  // namespace beliefscope
