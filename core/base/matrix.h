#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
#include <vector>

namespace beliefscope {

/// A contiguous row-major table with one row for each sample.
template <class T>
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns) : rows_(rows), columns_(columns), values_(rows * columns) {}
    Matrix(std::size_t rows, std::size_t columns, std::vector<T> values)
        : rows_(rows), columns_(columns), values_(std::move(values)) {
        if (values_.size() != rows * columns) throw std::invalid_argument("the values do not fill the matrix");
    }

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    bool empty() const { return values_.empty(); }
    const std::vector<T>& values() const { return values_; }
    T* data() { return values_.data(); }
    const T* data() const { return values_.data(); }

    T& operator()(std::size_t r, std::size_t c) { return values_[r * columns_ + c]; }
    const T& operator()(std::size_t r, std::size_t c) const { return values_[r * columns_ + c]; }
    std::span<T> row(std::size_t r) { return {data() + r * columns_, columns_}; }
    std::span<const T> row(std::size_t r) const { return {data() + r * columns_, columns_}; }

    void setRow(std::size_t r, std::span<const T> values) { std::copy(values.begin(), values.end(), row(r).begin()); }

    /// The first row sets the width.
    void appendRow(std::span<const T> values) {
        if (rows_ == 0) columns_ = values.size();
        if (values.size() != columns_) throw std::invalid_argument("the row is not as wide as the matrix");
        values_.insert(values_.end(), values.begin(), values.end());
        ++rows_;
    }

    Matrix select(std::span<const std::size_t> chosenRows) const {
        Matrix result(chosenRows.size(), columns_);
        for (std::size_t i = 0; i < chosenRows.size(); ++i) result.setRow(i, row(chosenRows[i]));
        return result;
    }

    template <class Other>
    Matrix<Other> as() const {
        return {rows_, columns_, std::vector<Other>(values_.begin(), values_.end())};
    }

    bool operator==(const Matrix&) const = default;

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::vector<T> values_;
};

}  // namespace beliefscope
