#include "core/io/images/tiff.h"

#include <fmt/core.h>
#include <tiffio.h>

#include <cmath>
#include <cstring>
#include <memory>

#include "core/base/error.h"

namespace beliefscope {
namespace {

constexpr std::int64_t kMostPixelsInTiff = 1 << 30;
constexpr tmsize_t kMostBytesInBlock = tmsize_t{1} << 32;

template <class Value>
Value tagOf(TIFF* file, std::uint32_t tag, Value usual = 0) {
    TIFFGetField(file, tag, &usual);
    return usual;
}

template <class Value>
float storedAt(const std::uint8_t* line, std::size_t index) {
    Value value{};
    std::memcpy(&value, line + index * sizeof value, sizeof value);
    return static_cast<float>(value);
}

class TiffReader {
public:
    explicit TiffReader(TIFF* file) : file_(file) {}

    bool isUnusual() const {
        const bool isPlain = colours_ == PHOTOMETRIC_RGB || colours_ <= PHOTOMETRIC_MINISBLACK;
        return isPlain && bits_ >= 8 && (bits_ > 8 || bands_ != channels_);
    }

    Decoded read() const {
        requireUsable();
        cv::Mat values(static_cast<int>(height_), static_cast<int>(width_), CV_32FC(channels_));
        for (int plane = 0; plane < (isPlanar_ ? channels_ : 1); ++plane) readPlane(plane, values);
        const auto white = static_cast<float>(
            format_ == SAMPLEFORMAT_IEEEFP ? 1 : std::exp2(bits_ - (format_ == SAMPLEFORMAT_INT ? 1 : 0)) - 1);
        if (colours_ == PHOTOMETRIC_MINISWHITE) values = white - values;
        if (bits_ == 8) values.convertTo(values, CV_8U);
        return {values, white, std::clamp<int>(tagOf<std::uint16_t>(file_, TIFFTAG_ORIENTATION, 1), 1, 8)};
    }

private:
    void requireUsable() const {
        if (bands_ < channels_ || bands_ > channels_ + 1)
            throw InputError(
                fmt::format("it has {} bands, and a model takes 1 or 3; save those that it was trained on", bands_));
        const bool isWhole = format_ == SAMPLEFORMAT_UINT || (format_ == SAMPLEFORMAT_INT && bits_ % 16 == 0);
        if (format_ == SAMPLEFORMAT_IEEEFP ? bits_ != 32 && bits_ != 64 : !isWhole || (bits_ > 16 && bits_ != 32))
            throw InputError(fmt::format("its kind of {}-bit values cannot be read", bits_));
        if (std::max(width_, height_) > kMostPixelsInTiff || std::int64_t{width_} * height_ > kMostPixelsInTiff)
            throw InputError("the image has too many pixels");
    }

    float valueAt(const std::uint8_t* line, std::size_t index) const {
        if (format_ == SAMPLEFORMAT_IEEEFP) return (bits_ == 32 ? storedAt<float> : storedAt<double>)(line, index);
        if (format_ == SAMPLEFORMAT_INT)
            return (bits_ == 16 ? storedAt<std::int16_t> : storedAt<std::int32_t>)(line, index);
        if (bits_ % 16 == 0) return (bits_ == 16 ? storedAt<std::uint16_t> : storedAt<std::uint32_t>)(line, index);
        if (bits_ == 8) return line[index];
        unsigned value = 0;  // 10, 12 or 14 bits are packed, the highest first
        for (std::size_t bit = index * bits_; bit < (index + 1) * bits_; ++bit)
            value = value << 1 | (line[bit / 8] >> (7 - bit % 8) & 1);
        return static_cast<float>(value);
    }

    /// A file is stored in blocks, which are tiles or strips of whole lines.
    void readPlane(int plane, cv::Mat& values) const {
        const bool isTiled = TIFFIsTiled(file_) != 0;
        const std::uint32_t across = isTiled ? tagOf<std::uint32_t>(file_, TIFFTAG_TILEWIDTH) : width_;
        const std::uint32_t down =
            std::min(height_, tagOf(file_, isTiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height_));
        const tmsize_t lineSize = isTiled ? TIFFTileRowSize(file_) : TIFFScanlineSize(file_);
        if (across == 0 || down == 0 || lineSize <= 0 || lineSize > kMostBytesInBlock / down)
            throw InputError("the image is damaged");
        std::vector<std::uint8_t> block(lineSize * down);
        for (std::uint32_t top = 0; top < height_; top += down) {
            const std::uint32_t lines = std::min(down, height_ - top);
            for (std::uint32_t left = 0; left < width_; left += across) {
                const tmsize_t got = isTiled ? TIFFReadEncodedTile(file_, TIFFComputeTile(file_, left, top, 0, plane),
                                                                   block.data(), std::ssize(block))
                                             : TIFFReadEncodedStrip(file_, TIFFComputeStrip(file_, top, plane),
                                                                    block.data(), std::ssize(block));
                if (got < lineSize * lines) throw InputError("the image is damaged or cut short");
                for (std::uint32_t y = 0; y < lines; ++y)
                    takeLine(&block[y * lineSize], std::min(across, width_ - left), plane,
                             values.ptr<float>(static_cast<int>(top + y), static_cast<int>(left)));
            }
        }
    }

    void takeLine(const std::uint8_t* line, std::size_t count, int plane, float* pixels) const {
        for (std::size_t x = 0; x < count; ++x) {
            for (int band = 0; band < (isPlanar_ ? 1 : channels_); ++band)
                pixels[x * channels_ + plane + band] = valueAt(line, isPlanar_ ? x : x * bands_ + band);
        }
    }

    TIFF* file_;
    std::uint32_t width_ = tagOf<std::uint32_t>(file_, TIFFTAG_IMAGEWIDTH);
    std::uint32_t height_ = tagOf<std::uint32_t>(file_, TIFFTAG_IMAGELENGTH);
    int bits_ = tagOf<std::uint16_t>(file_, TIFFTAG_BITSPERSAMPLE, 1);
    int bands_ = tagOf<std::uint16_t>(file_, TIFFTAG_SAMPLESPERPIXEL, 1);
    int format_ = tagOf<std::uint16_t>(file_, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    int colours_ = tagOf<std::uint16_t>(file_, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    /// Some tools write three bands without saying that they are colours.
    int channels_ = colours_ == PHOTOMETRIC_RGB || (colours_ == PHOTOMETRIC_MINISBLACK && bands_ == 3) ? 3 : 1;
    bool isPlanar_ = tagOf<std::uint16_t>(file_, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
};

}  // namespace

std::optional<Decoded> readUnusualTiff(const std::string& file) {
    // libtiff would print a warning for each private tag.
    [[maybe_unused]] static const bool isQuiet = (TIFFSetWarningHandler(nullptr), TIFFSetErrorHandler(nullptr), true);
    const std::unique_ptr<TIFF, void (*)(TIFF*)> opened(TIFFOpen(file.c_str(), "rm"), TIFFClose);
    if (!opened) return std::nullopt;
    const TiffReader reader(opened.get());
    return reader.isUnusual() ? std::optional(reader.read()) : std::nullopt;
}

}  // namespace beliefscope
