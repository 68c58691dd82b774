#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/base/image.h"
#include "core/base/matrix.h"

namespace beliefscope {

/// Formats a shape, such as "3000×10".
std::string textOfShape(const std::vector<std::size_t>& shape);

/// An array in NumPy's .npy format, held in row-major order and this machine's byte order.
class NpyArray {
public:
    /// Parses the content of a .npy file. Throws an InputError that gives the cause but no file name.
    static NpyArray parse(std::string content);

    /// Reads the shape from the first bytes of a file. Throws as `parse` does, also if the file's `size` in bytes does
    /// not match the shape.
    static std::vector<std::size_t> shapeIn(std::string_view start, std::size_t size);
    /// Reading this many bytes from the start of a file is enough for any header.
    static constexpr std::size_t kMostHeaderBytes = 1 << 16;
    /// Fills `bytes` with a file's next bytes, or throws.
    using Source = std::function<void(std::span<char> bytes)>;
    /// Reads the values of a whole file of `size` bytes, piece by piece, so that a large array is never held twice.
    static std::vector<float> floatsFrom(const Source& source, std::size_t size);

    static NpyArray of(const Matrix<float>& matrix);
    /// Each row of `images` is one `size` of values, and the array is N×H×W.
    static NpyArray of(const Matrix<float>& images, Size size);
    /// The array is H×W×C bytes.
    static NpyArray of(const Image& image);
    static NpyArray of(const Matrix<int>& matrix);
    static NpyArray of(const std::vector<int>& values);
    static NpyArray of(const std::vector<std::string>& texts);

    const std::vector<std::size_t>& shape() const { return shape_; }

    bool holdsBytes() const { return kind_ == 'u' && itemSize_ == 1; }
    bool isText() const { return kind_ == 'U' || kind_ == 'S'; }

    /// Returns the values converted to `Number`, which must be float, double or std::uint8_t.
    template <class Number>
    std::vector<Number> numbers() const;
    /// Returns the values as UTF-8 strings. Numbers are formatted as text.
    std::vector<std::string> texts() const;

    std::string serialised() const;

private:
    NpyArray(char kind, std::size_t itemSize, std::vector<std::size_t> shape, std::string bytes)
        : kind_(kind), itemSize_(itemSize), shape_(std::move(shape)), bytes_(std::move(bytes)) {}

    std::size_t count() const { return bytes_.size() / itemSize_; }
    void swapByteOrder();
    void reorderFromFortran();

    char kind_;  ///< NumPy's type code: f, i, u, b, U or S
    std::size_t itemSize_;
    std::vector<std::size_t> shape_;
    std::string bytes_;
};

}  // namespace beliefscope
