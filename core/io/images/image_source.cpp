#include "core/io/images/image_source.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>
#include <sys/stat.h>

#include "core/base/files.h"
#include "core/io/images/first_frame.h"
#include "core/io/images/opencv_image.h"
#include "core/io/images/webp_orientation.h"

namespace beliefscope {
namespace {

constexpr std::uintmax_t kLargestFile = 1U << 30;
constexpr std::int64_t kMostPixelsInFrame = 1 << 26;

Image converted(const cv::Mat& source, cv::ColorConversionCodes conversion) {
    cv::Mat result;
    cv::cvtColor(source, result, conversion);
    return imageOf(result);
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

cv::Mat decode(std::string& content, bool followsExif) {
    if (isCutJpeg(content)) throw InputError("the image is cut short");
    cv::Mat image;
    if (!isAnimation(content)) {
        const cv::Mat bytes(1, static_cast<int>(content.size()), CV_8U, content.data());
        image = cv::imdecode(
            bytes, cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH | (followsExif ? 0 : cv::IMREAD_IGNORE_ORIENTATION));
    } else if (const auto frame = firstFrame(content, kMostPixelsInFrame)) {
        cv::cvtColor(viewOf(*frame), image, cv::COLOR_RGBA2BGR);
    }
    if (image.empty() && std::string_view(content).substr(0, 8).ends_with("ftyp"))
        throw InputError("HEIC and AVIF cannot be read; save it as JPEG or PNG");
    if (image.empty()) throw InputError("this is not an image, or it is damaged or cut short");
    if (image.depth() == CV_16U) image.convertTo(image, CV_8U, 255.0 / 65535);
    if (image.depth() != CV_8U) throw InputError("only images of 8 or 16 bits a channel can be read");
    if (followsExif) turnUpright(image, webpOrientation(content));
    return image;
}

}  // namespace

Image ImageSource::load() const {
    if (const auto& held = view ? view : pixels)
        return held->channels == 3 ? *held : converted(viewOf(*held), cv::COLOR_GRAY2RGB);
    requireReadableFile(file);
    if (fs::file_size(file) > kLargestFile) throw InputError(file, "the file is over the limit of 1 GiB");
    std::string content = readFile(file);
    try {
        const cv::Mat image = decode(content, followsExif);
        return converted(image, image.channels() == 1 ? cv::COLOR_GRAY2RGB : cv::COLOR_BGR2RGB);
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
    return imageOf(viewOf(image)(cv::Rect(left, top, size.width, size.height)).clone());
}

Image toGrey(const Image& rgb) {
    return converted(viewOf(rgb), cv::COLOR_RGB2GRAY);
}

std::string encodePng(const Image& image) {
    std::vector<std::uint8_t> content;
    cv::imencode(".png", viewOf(image.channels == 1 ? image : converted(viewOf(image), cv::COLOR_RGB2BGR)), content);
    return {content.begin(), content.end()};
}

}  // namespace beliefscope
