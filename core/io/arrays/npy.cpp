#include "core/io/arrays/npy.h"

#include <Eigen/Core>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8cpp/utf8.h>

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace beliefscope {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::string_view kMagic = "\x93NUMPY";

[[noreturn]] void throwDamaged() {
    throw InputError("its header is damaged");
}

/// Returns the text after `'key':` in the header, which is a Python dictionary.
std::string_view valueAfter(std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) throwDamaged();
    return trimmed(header.substr(colon + 1));
}

std::string_view between(std::string_view text, char open, char close) {
    const std::size_t end = text.find(close, 1);
    if (!text.starts_with(open) || end == std::string_view::npos) throwDamaged();
    return text.substr(1, end - 1);
}

std::vector<std::size_t> parseShape(std::string_view header) {
    std::vector<std::size_t> shape;
    for (const std::string_view part : split(between(valueAfter(header, "'shape'"), '(', ')'), ',')) {
        if (trimmed(part).empty()) continue;
        const auto length = parseNumber<std::size_t>(trimmed(part));
        if (!length) throwDamaged();
        shape.push_back(*length);
    }
    return shape;
}

std::size_t parseItemSize(std::string_view type) {
    if (type.size() < 2) throwDamaged();
    if (type[1] == 'O') throw InputError("it is an object array; save it as numbers or, with astype(str), as text");
    const std::size_t size = parseNumber<std::uint32_t>(type.substr(2)).value_or(0);
    const bool isNumber = std::string_view("iub").find(type[1]) != std::string::npos || (type[1] == 'f' && size > 1);
    if (isNumber && std::has_single_bit(size) && size <= 8) return size;
    if ((type[1] == 'U' || type[1] == 'S') && size > 0) return type[1] == 'U' ? 4 * size : size;
    throw InputError(fmt::format("its type, {}, is neither real numbers nor text", type));
}

struct Header {
    std::size_t length = 0;
    char kind = 0;
    std::size_t itemSize = 0;
    std::vector<std::size_t> shape;
    bool isBigEndian = false;
    bool isFortran = false;
};

Header parseHeader(std::string_view content, std::size_t size) {
    if (!content.starts_with(kMagic) || content.size() < 12) throw InputError("it is not a NumPy array");
    const std::size_t start = content[6] == 1 ? 10 : 12;
    std::uint32_t length = 0;
    std::memcpy(&length, &content[8], start - 8);
    if (start + length > content.size()) throwDamaged();
    const std::string_view text = content.substr(start, length);
    if (valueAfter(text, "'descr'").starts_with('[')) throw InputError("it is a structured array; save plain ones");
    const std::string_view type = between(valueAfter(text, "'descr'"), '\'', '\'');
    const std::size_t itemSize = parseItemSize(type);
    Header header{start + length,
                  type[1],
                  itemSize,
                  parseShape(text),
                  type[0] == '>' && type[1] != 'S',
                  valueAfter(text, "'fortran_order'").starts_with("True")};

    auto expected = static_cast<double>(itemSize);  // a double, so that the product cannot overflow
    for (const std::size_t extent : header.shape) expected *= static_cast<double>(extent);
    if (expected == static_cast<double>(size - header.length)) return header;
    throw InputError(fmt::format("its shape, {}, takes {} bytes, and it has {}", textOfShape(header.shape), expected,
                                 size - header.length));
}

template <class Stored, class Number>
std::vector<Number> convert(std::string_view bytes) {
    std::vector<Number> numbers(bytes.size() / sizeof(Stored));
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Stored value;
        std::memcpy(static_cast<void*>(&value), bytes.data() + i * sizeof(Stored), sizeof(Stored));
        numbers[i] = static_cast<Number>(+value);
    }
    return numbers;
}

template <class Number>
std::string bytesOf(const std::vector<Number>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
}

}  // namespace

std::vector<std::size_t> NpyArray::shapeIn(std::string_view start, std::size_t size) {
    return parseHeader(start, size).shape;
}

NpyArray NpyArray::parse(std::string content) {
    Header header = parseHeader(content, content.size());
    content.erase(0, header.length);
    NpyArray array(header.kind, header.itemSize, std::move(header.shape), std::move(content));
    if (header.isBigEndian) array.swapByteOrder();
    if (header.isFortran) array.reorderFromFortran();
    return array;
}

std::vector<float> NpyArray::floatsFrom(const Source& source, std::size_t size) {
    constexpr std::size_t kBytesInPiece = 1 << 18;
    std::string bytes(std::min(size, kMostHeaderBytes), '\0');
    source(bytes);
    const Header header = parseHeader(bytes, size);
    std::size_t left = size - bytes.size();
    bytes.erase(0, header.length);
    std::vector<float> values;
    values.reserve((size - header.length) / header.itemSize);
    do {
        // Reordering needs all the values at once.
        const std::size_t more =
            header.isFortran ? left : std::min(left, kBytesInPiece - bytes.size() % header.itemSize);
        bytes.resize(bytes.size() + more);
        source(std::span(bytes).last(more));
        left -= more;
        NpyArray piece(header.kind, header.itemSize, header.shape, std::exchange(bytes, {}));
        if (header.isBigEndian) piece.swapByteOrder();
        if (header.isFortran) piece.reorderFromFortran();
        const std::vector<float> some = piece.numbers<float>();
        values.insert(values.end(), some.begin(), some.end());
    } while (left > 0);
    return values;
}

void NpyArray::swapByteOrder() {
    const std::size_t word = kind_ == 'U' ? 4 : itemSize_;
    for (std::size_t i = 0; i < bytes_.size(); i += word) std::reverse(bytes_.data() + i, bytes_.data() + i + word);
}

void NpyArray::reorderFromFortran() {
    std::string reordered(bytes_.size(), '\0');
    for (std::size_t source = 0; source < count(); ++source) {
        std::size_t target = 0;
        std::size_t rest = source;
        for (const std::size_t extent : shape_) {
            target = target * extent + rest % extent;
            rest /= extent;
        }
        bytes_.copy(&reordered[target * itemSize_], itemSize_, source * itemSize_);
    }
    bytes_ = std::move(reordered);
}

NpyArray NpyArray::of(const Matrix<float>& matrix) {
    return {'f', 4, {matrix.rows(), matrix.columns()}, bytesOf(matrix.values())};
}

NpyArray NpyArray::of(const Matrix<float>& images, Size size) {
    return {'f',
            4,
            {images.rows(), static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)},
            bytesOf(images.values())};
}

NpyArray NpyArray::of(const Image& image) {
    const std::array shape{image.size.height, image.size.width, image.channels};
    return {'u', 1, {shape.begin(), shape.end()}, bytesOf(image.pixels)};
}

NpyArray NpyArray::of(const Matrix<int>& matrix) {
    return {'i', 4, {matrix.rows(), matrix.columns()}, bytesOf(matrix.values())};
}

NpyArray NpyArray::of(const std::vector<int>& values) {
    return {'i', 8, {values.size()}, bytesOf(std::vector<std::int64_t>(values.begin(), values.end()))};
}

NpyArray NpyArray::of(const std::vector<std::string>& texts) {
    std::vector<std::u32string> wide;
    std::size_t longest = 1;
    for (const std::string& text : texts) {
        wide.push_back(utf8::utf8to32(utf8::replace_invalid(text)));
        longest = std::max(longest, wide.back().size());
    }
    std::vector<char32_t> padded(texts.size() * longest);
    for (std::size_t i = 0; i < wide.size(); ++i) wide[i].copy(&padded[i * longest], longest);
    return {'U', 4 * longest, {texts.size()}, bytesOf(padded)};
}

std::string textOfShape(const std::vector<std::size_t>& shape) {
    return shape.empty() ? "a single value" : fmt::format("{}", fmt::join(shape, "×"));
}

template <class Number>
std::vector<Number> NpyArray::numbers() const {
    if (isText()) throw InputError("it holds text, not numbers");
    const bool isFloat = kind_ == 'f';
    const bool isSigned = kind_ == 'i';
    switch (itemSize_) {
        case 1: return isSigned ? convert<std::int8_t, Number>(bytes_) : convert<std::uint8_t, Number>(bytes_);
        case 2:
            if (isFloat) return convert<Eigen::half, Number>(bytes_);
            return isSigned ? convert<std::int16_t, Number>(bytes_) : convert<std::uint16_t, Number>(bytes_);
        case 4:
            if (isFloat) return convert<float, Number>(bytes_);
            return isSigned ? convert<std::int32_t, Number>(bytes_) : convert<std::uint32_t, Number>(bytes_);
        default:
            if (isFloat) return convert<double, Number>(bytes_);
            return isSigned ? convert<std::int64_t, Number>(bytes_) : convert<std::uint64_t, Number>(bytes_);
    }
}

template std::vector<float> NpyArray::numbers() const;
template std::vector<double> NpyArray::numbers() const;
template std::vector<std::uint8_t> NpyArray::numbers() const;

std::vector<std::string> NpyArray::texts() const try {
    std::vector<std::string> result;
    if (!isText()) {
        for (const double number : numbers<double>()) result.push_back(fmt::format("{}", number));
        return result;
    }
    for (std::size_t i = 0; i < count(); ++i) {
        std::string text = bytes_.substr(i * itemSize_, itemSize_);
        if (kind_ == 'U') {
            const auto wide = convert<char32_t, char32_t>(text);
            text = utf8::utf32to8(std::u32string(wide.begin(), wide.end()));
        }
        result.push_back(text.substr(0, text.find('\0')));
    }
    return result;
} catch (const utf8::exception&) {
    throw InputError("its text is not valid Unicode");
}

std::string NpyArray::serialised() const {
    std::string header = fmt::format("{{'descr': '<{}{}', 'fortran_order': False, 'shape': ({},), }}", kind_,
                                     kind_ == 'U' ? itemSize_ / 4 : itemSize_, fmt::join(shape_, ", "));
    header.resize((header.size() + 10 + 64) / 64 * 64 - 11, ' ');  // the values start at a multiple of 64
    header += '\n';
    const std::vector<std::uint16_t> versionAndLength{1, static_cast<std::uint16_t>(header.size())};
    return std::string(kMagic) + bytesOf(versionAndLength) + header + bytes_;
}

}  // namespace beliefscope
