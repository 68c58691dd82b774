#pragma once

#include <memory>

#include "core/base/parallel.h"
#include "core/learn/eigen.h"
#include "core/learn/simd/product_kernel.h"

namespace beliefscope {

/// A product is near its full speed from this many rows on.
inline constexpr std::size_t kRowsInProduct = 240;

/// The right-hand side B of products A · B, packed once for the CPU's vector instructions. Use it wherever a product
/// is large: Eigen's own is compiled for the oldest CPUs, and is several times slower.
///
/// A row of the result does not depend on the other rows of A, to the last bit. A sample therefore gets the same score
/// in any batch and on any number of cores, which a BLAS does not promise. Many threads may use one factor at once.
template <class T>
class Factor {
public:
    /// With Upper, B must be zero below its diagonal, and most of those zeros are skipped.
    enum Shape { Full, Upper };

    Factor() = default;

    /// `right` is any Eigen expression of T.
    template <class Right>
    explicit Factor(const Right& right, Shape shape = Full)
        : depth_(right.rows()),
          columns_(right.cols()),
          width_(static_cast<Eigen::Index>(panelWidth(sizeof(T)))),
          paddedColumns_((columns_ + width_ - 1) / width_ * width_),
          shape_(shape),
          panels_(new (kAlignment) T[depth_ * paddedColumns_]) {
        for (Eigen::Index first = 0; first < depth_; first += kDepth) {
            const Eigen::Index depth = std::min(kDepth, depth_ - first);
            for (Eigen::Index column = firstColumn(first); column < columns_; column += width_) {
                Eigen::Map<RowMajor<T>> panel(panels_.get() + offsetOf(first, column), depth, width_);
                const Eigen::Index used = std::min(width_, columns_ - column);
                if (used < width_) panel.setZero();
                panel.leftCols(used) = right.block(first, column, depth, used);
            }
        }
    }

    Eigen::Index depth() const { return depth_; }
    Eigen::Index columns() const { return columns_; }

    /// Adds left · B to `result`, on the calling thread. `left` is a matrix, a block or a transpose, and not any other
    /// expression. A narrower result gets the product's first columns.
    template <class Left>
    void addProduct(const Left& left, Eigen::Ref<RowMajor<T>> result) const {
        for (Eigen::Index first = 0; first < depth_ && firstColumn(first) < result.cols(); first += kDepth) {
            const Eigen::Index column = firstColumn(first);
            addProductStep(ProductStep<T>{left.data() + first * left.colStride(), left.rowStride(), left.colStride(),
                                          panels_.get() + offsetOf(first, column), result.data() + column,
                                          result.outerStride(), static_cast<std::size_t>(left.rows()),
                                          static_cast<std::size_t>(std::min(kDepth, depth_ - first)),
                                          static_cast<std::size_t>(result.cols() - column)});
        }
    }

    /// Returns left · B, computed on the calling thread.
    template <class Left>
    RowMajor<T> product(const Left& left) const {
        RowMajor<T> result = RowMajor<T>::Zero(left.rows(), columns_);
        addProduct(left, result);
        return result;
    }

    /// Returns left · B, computed on all cores if it is large.
    template <class Left>
    RowMajor<T> product(const Left& left, const Job& job, const std::string& stage = {}) const {
        RowMajor<T> result(left.rows(), columns_);
        const std::size_t rows = std::max<std::size_t>(96, 20'000'000 / (1 + depth_ * columns_));
        parallelFor(left.rows(), rows, job, stage, [&](Eigen::Index begin, Eigen::Index end) {
            addProduct(left.middleRows(begin, end - begin), result.middleRows(begin, end - begin).setZero());
        });
        return result;
    }

private:
    static constexpr auto kDepth = static_cast<Eigen::Index>(kProductDepth);
    static constexpr std::align_val_t kAlignment{64};
    struct Free {
        void operator()(T* values) const { ::operator delete[](values, kAlignment); }
    };

    /// The first column that is not all zeros from this row down.
    Eigen::Index firstColumn(Eigen::Index row) const { return shape_ == Upper ? row : 0; }
    Eigen::Index offsetOf(Eigen::Index row, Eigen::Index column) const {
        return row * paddedColumns_ + column * std::min(kDepth, depth_ - row);
    }

    Eigen::Index depth_ = 0;
    Eigen::Index columns_ = 0;
    Eigen::Index width_ = 0;
    Eigen::Index paddedColumns_ = 0;
    Shape shape_ = Full;
    std::unique_ptr<T, Free> panels_;
};

/// Returns Aᵀ · A, computed on all cores. Only one triangle is summed, and the other is its mirror image.
template <class T>
RowMajor<T> gramOf(const RowMajor<T>& rows, const Job& job = {}, const std::string& stage = {}) {
    constexpr Eigen::Index kRowsAtOnce = 4 * kProductDepth;
    const Eigen::Index width = rows.cols();
    RowMajor<T> gram = RowMajor<T>::Zero(width, width);
    for (Eigen::Index first = 0; first < rows.rows(); first += kRowsAtOnce) {
        if (!stage.empty()) job.report({stage, static_cast<std::size_t>(first), static_cast<std::size_t>(rows.rows())});
        const auto some = rows.middleRows(first, std::min(kRowsAtOnce, rows.rows() - first));
        const Factor<T> factor(some);
        // The longest rows go first, so that the cores finish together.
        parallelFor(width, 96, job, [&](Eigen::Index begin, Eigen::Index end) {
            const RowMajor<T> turned = some.middleCols(width - end, end - begin).transpose();
            factor.addProduct(turned, gram.block(width - end, 0, end - begin, width - begin));
        });
    }
    gram.template triangularView<Eigen::StrictlyUpper>() = gram.transpose();
    return gram;
}

}  // namespace beliefscope
