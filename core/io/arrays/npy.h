#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/matrix.h"

namespace beliefscope {

/// Such as "3000×10".
std::string textOfShape(const std::vector<std::size_t>& shape);

/// An array in NumPy's .npy format, held in row-major order and this machine's byte order.
class NpyArray {
public:
    /// Throws InputError with the cause, and no file name.
    static NpyArray parse(std::string content);

    /// From the `start` of a file of `size` bytes, which must be just what that shape takes. Throws as `parse` does.
    static std::vector<std::size_t> shapeIn(std::string_view start, std::size_t size);
    /// Enough of a file's start for any header.
    static constexpr std::size_t kMostHeaderBytes = 1 << 16;
    static NpyArray of(const Matrix<float>& matrix);
    static NpyArray of(const Matrix<int>& matrix);
    static NpyArray of(const std::vector<int>& values);
    static NpyArray of(const std::vector<std::string>& texts);

    const std::vector<std::size_t>& shape() const { return shape_; }
    std::string shapeText() const { return textOfShape(shape_); }
    bool isText() const { return kind_ == 'U' || kind_ == 'S'; }

    /// For float, double and std::uint8_t.
    template <class Number>
    std::vector<Number> numbers() const;
    /// UTF-8. Whole numbers are spelled out.
    std::vector<std::string> texts() const;

    std::string serialised() const;

private:
    NpyArray(char kind, std::size_t itemSize, std::vector<std::size_t> shape, std::string bytes)
        : kind_(kind), itemSize_(itemSize), shape_(std::move(shape)), bytes_(std::move(bytes)) {}

    std::size_t count() const { return bytes_.size() / itemSize_; }
    void swapByteOrder();
    void reorderFromFortran();

    char kind_;  ///< NumPy's: f, i, u, b, U or S
    std::size_t itemSize_;
    std::vector<std::size_t> shape_;
    std::string bytes_;
};

}  // namespace beliefscope
