#include "core/data/image_source.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "core/base/error.h"
#include "core/base/files.h"

namespace beliefscope {
namespace {

constexpr std::uintmax_t kLargestFile = 1U << 30;

Image converted(const cv::Mat& source, cv::ColorConversionCodes conversion) {
    cv::Mat result;
    cv::cvtColor(source, result, conversion);
    return {{result.rows, result.cols}, result.channels(), {result.datastart, result.dataend}};
}

cv::Mat view(const Image& image) {
    return {image.size.height, image.size.width, CV_8UC(image.channels),
            const_cast<std::uint8_t*>(image.pixels.data())};
}

/// libjpeg fills the missing part of a picture in silence. A whole one has an end marker after its first scan.
bool isCutJpeg(std::string_view content) {
    if (!content.starts_with("\xFF\xD8")) return false;
    const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(content[at]); };
    std::size_t at = 2;  // segments are stepped over, since one may hold a whole thumbnail
    while (at + 4 <= content.size() && byte(at) == 0xFF && byte(at + 1) != 0xDA) {
        at += byte(at + 1) == 0xFF ? 1 : 2 + 256 * byte(at + 2) + byte(at + 3);
    }
    return content.find("\xFF\xD9", at) == std::string_view::npos;
}

cv::Mat decode(const std::string& file) {
    requireReadableFile(file);
    if (std::filesystem::file_size(file) > kLargestFile) throw InputError(file, "the file is over the limit of 1 GiB");
    std::string content = readFile(file);
    if (content.starts_with("GIF8")) throw InputError(file, "GIF images cannot be read; save it as PNG");
    if (isCutJpeg(content)) throw InputError(file, "the image is cut short");
    try {
        const cv::Mat bytes(1, static_cast<int>(content.size()), CV_8U, content.data());
        cv::Mat image = cv::imdecode(bytes, cv::IMREAD_COLOR | cv::IMREAD_ANYDEPTH);
        if (image.empty()) throw InputError(file, "this is not an image, or it is damaged or cut short");
        return image;
    } catch (const cv::Exception& error) {
        const bool isTooLarge = error.err.find("CV_IO_MAX_IMAGE") != std::string::npos;
        throw InputError(file, isTooLarge ? "the image has too many pixels" : "it cannot be decoded: " + error.err);
    }
}

}  // namespace

Image ImageSource::load() const {
    if (pixels) return pixels->channels == 3 ? *pixels : converted(view(*pixels), cv::COLOR_GRAY2RGB);
    cv::Mat image = decode(file);
    if (image.depth() == CV_16U) image.convertTo(image, CV_8U, 255.0 / 65535);
    if (image.depth() != CV_8U) throw InputError(file, "only images of 8 or 16 bits a channel can be read");
    return converted(image, image.channels() == 1 ? cv::COLOR_GRAY2RGB : cv::COLOR_BGR2RGB);
}

Image toGrey(const Image& rgb) {
    return converted(view(rgb), cv::COLOR_RGB2GRAY);
}

}  // namespace beliefscope
