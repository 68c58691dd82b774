#pragma once

#include <memory>

#include "core/base/matrix.h"

namespace beliefscope {

/// Rows stored in chunks that never change. A copy shares the chunks, so copying a million rows and appending one more
/// costs almost nothing.
template <class Chunk>
class ChunkedRows {
public:
    std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }

protected:
    void appendChunk(Chunk chunk, std::size_t rows) {
        if (rows == 0) return;
        ends_.push_back(size() + rows);
        chunks_.push_back(std::make_shared<const Chunk>(std::move(chunk)));
    }

    /// Returns the chunk that holds a row, and the row's number within it.
    std::pair<const Chunk*, std::size_t> locate(std::size_t row) const {
        if (row < ends_.front()) return {chunks_.front().get(), row};
        const auto index = std::upper_bound(ends_.begin(), ends_.end(), row) - ends_.begin();
        return {chunks_[index].get(), row - ends_[index - 1]};
    }

private:
    std::vector<std::shared_ptr<const Chunk>> chunks_;
    std::vector<std::size_t> ends_;
};

/// A list that is cheap to copy and can only grow.
template <class T>
class SharedList : public ChunkedRows<std::vector<T>> {
public:
    using value_type = T;

    SharedList() = default;
    SharedList(std::vector<T> values) { append(std::move(values)); }

    void append(std::vector<T> values) {
        const std::size_t count = values.size();
        this->appendChunk(std::move(values), count);
    }

    const T& operator[](std::size_t row) const {
        const auto [chunk, within] = this->locate(row);
        return (*chunk)[within];
    }
};

/// A matrix that is cheap to copy and can only gain rows.
class SharedMatrix : public ChunkedRows<Matrix<float>> {
public:
    SharedMatrix() = default;
    SharedMatrix(Matrix<float> values) { append(std::move(values)); }

    /// The first rows set the width.
    void append(Matrix<float> values) {
        const std::size_t count = values.rows();
        if (rows() == 0) columns_ = values.columns();
        if (count > 0 && values.columns() != columns_)
            throw std::invalid_argument("the rows are not as wide as the matrix");
        appendChunk(std::move(values), count);
    }

    std::size_t rows() const { return size(); }
    std::size_t columns() const { return columns_; }
    float operator()(std::size_t r, std::size_t c) const { return row(r)[c]; }

    std::span<const float> row(std::size_t r) const {
        if (columns_ == 0) return {};
        const auto [chunk, within] = locate(r);
        return chunk->row(within);
    }

    Matrix<float> select(std::span<const std::size_t> chosenRows) const {
        Matrix<float> result(chosenRows.size(), columns_);
        for (std::size_t i = 0; i < chosenRows.size(); ++i) result.setRow(i, row(chosenRows[i]));
        return result;
    }

private:
    std::size_t columns_ = 0;
};

}  // namespace beliefscope
