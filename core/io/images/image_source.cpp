#include "core/io/images/image_source.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <sys/stat.h>

#include <cmath>
#include <regex>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/images/first_frame.h"
#include "core/io/images/opencv_image.h"
#include "core/io/images/orientation.h"
#include "core/io/images/tiff.h"

namespace beliefscope {
namespace {

constexpr std::uintmax_t kLargestFile = 1U << 30;
constexpr std::int64_t kMostPixelsInFrame = 1 << 26;

Image converted(const Image& image, cv::ColorConversionCodes conversion) {
    return transformed(image, [conversion](const cv::Mat& source) {
        cv::Mat result;
        cv::cvtColor(source, result, conversion);
        return result;
    });
}

/// Detects a truncated JPEG, which libjpeg would silently fill in. A complete one has an end marker after its first
/// scan.
bool isCutJpeg(std::string_view content) {
    if (!content.starts_with("\xFF\xD8")) return false;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(content[at]); };
    std::size_t at = 2;  // skips the header segments, since one may hold a thumbnail with its own end marker
    while (at + 4 <= content.size() && byte(at) == 0xFF && byte(at + 1) != 0xDA)
        at += byte(at + 1) == 0xFF ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
    return content.find("\xFF\xD9", at) == std::string_view::npos;
}

void turnUpright(cv::Mat& image, int orientation) {
    if (orientation > 4) cv::transpose(image.clone(), image);
    constexpr std::array kFlips{1, -1, 0};  // left to right, both ways, top to bottom
    if (const int flip = (orientation - 1) % 4; flip > 0) cv::flip(image, image, kFlips[flip - 1]);
}

/// Returns the value of white in a PGM or PPM file that OpenCV does not scale.
std::optional<float> whiteOfPnm(std::string_view content) {
    if (!content.starts_with('P')) return std::nullopt;
    static const std::regex header(R"(P([2356])(?:(?:\s|#[^\n]*\n)+(\d+)){3})");
    std::cmatch found;
    const std::string_view start = content.substr(0, 1000);
    if (!std::regex_search(start.begin(), start.end(), found, header, std::regex_constants::match_continuous))
        return std::nullopt;
    const auto white = parseNumber<float>(found.str(2));
    return found.str(1) >= "5" || white > 255 ? white : std::nullopt;
}

Decoded decode(const std::string& file, std::string content, bool followsExif) {
    if (isCutJpeg(content)) throw InputError("the image is cut short");
    if (content.starts_with("II") || content.starts_with("MM")) {
        if (auto tiff = readUnusualTiff(file)) return std::move(*tiff);
    }
    const std::optional<int> orientation = orientationOf(content);
    cv::Mat image;
    if (!isAnimation(content)) {
        const cv::Mat bytes(1, static_cast<int>(content.size()), CV_8U, content.data());
        image = cv::imdecode(bytes, cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH |
                                        (followsExif && !orientation ? 0 : cv::IMREAD_IGNORE_ORIENTATION));
        if (!image.empty() && image.channels() == 3) cv::cvtColor(image, image, cv::COLOR_BGR2RGB);
    } else if (const auto frame = firstFrame(content, kMostPixelsInFrame)) {
        cv::cvtColor(viewOf(*frame), image, cv::COLOR_RGBA2RGB);
    }
    if (image.empty() && std::string_view(content).substr(0, 8).ends_with("ftyp"))
        throw InputError("HEIC and AVIF cannot be read; save it as JPEG or PNG");
    if (image.empty()) throw InputError("this is not an image, or it is damaged or cut short");
    const float white = image.depth() == CV_8U ? 255 : image.depth() == CV_16U ? 65535 : 1;
    return {image, whiteOfPnm(content).value_or(white), orientation.value_or(1)};
}

/// The pixels of a deep image span the fewest bits that hold its brightest value.
Image rgbImageOf(cv::Mat values, float white) {
    if (values.channels() == 1) cv::cvtColor(values, values, cv::COLOR_GRAY2RGB);
    if (values.depth() == CV_8U && white == 255) return imageOf(values);
    values.convertTo(values, CV_32F);
    double brightest = 0;
    cv::minMaxIdx(values.reshape(1), nullptr, &brightest);
    const double filling = std::max(255.0, std::exp2(std::ceil(std::log2(std::max(0.0, brightest) + 1))) - 1);
    const auto top = static_cast<float>(brightest > white ? filling : std::min<double>(white, filling));
    cv::Mat levels;
    values.convertTo(levels, CV_8U, 255.0 / top);
    Image image = imageOf(levels, DeepRange{top, white});
    image.deep.assign(values.ptr<float>(), values.ptr<float>() + image.pixels.size());
    return image;
}

}  // namespace

Image ImageSource::load() const {
    if (const auto& held = view ? view : pixels)
        return held->channels == 3 ? *held : converted(*held, cv::COLOR_GRAY2RGB);
    requireReadableFile(file);
    if (fs::file_size(file) > kLargestFile) throw InputError(file, "the file is over the limit of 1 GiB");
    std::string content = readFile(file);
    try {
        Decoded decoded = decode(file, std::move(content), followsExif);
        if (followsExif) turnUpright(decoded.values, decoded.orientation);
        return rgbImageOf(std::move(decoded.values), decoded.white);
    } catch (const InputError& error) {
        throw InputError(file, error.what());
    } catch (const cv::Exception& error) {
        const bool isTooLarge = error.err.find("CV_IO_MAX_IMAGE") != std::string::npos;
        throw InputError(file, isTooLarge ? "the image has too many pixels" : "it cannot be decoded: " + error.err);
    }
}

bool ImageSource::hasChanged() const {
    return stamp != 0 && stampOf(file) != stamp;
}

std::uint64_t stampOf(const std::string& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) return 0;
    const std::uint64_t time =
        static_cast<std::uint64_t>(status.st_mtim.tv_sec) * 1'000'000'000 + status.st_mtim.tv_nsec;
    return (time * 1'000'003 + status.st_size) * 2 + 1;
}

Image cropped(const Image& image, int top, int left, Size size) {
    return transformed(image,
                       [&](const cv::Mat& all) { return all(cv::Rect(left, top, size.width, size.height)).clone(); });
}

Image toGrey(const Image& rgb) {
    return converted(rgb, cv::COLOR_RGB2GRAY);
}

std::string encodePng(const Image& image) {
    std::vector<std::uint8_t> content;
    cv::imencode(".png", viewOf(image.channels == 1 ? image : converted(image, cv::COLOR_RGB2BGR)), content);
    return {content.begin(), content.end()};
}

}  // namespace beliefscope
