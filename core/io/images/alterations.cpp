#include "core/io/images/alterations.h"

#include <opencv2/imgproc.hpp>

#include "core/io/images/opencv_image.h"

namespace beliefscope {

AmountRange rangeOf(Alteration which) {
    switch (which) {
        case Alteration::Rotation: return {-180, 180};
        case Alteration::Blur: return {0, 0.1};
        case Alteration::Noise: return {0, 0.5};
        case Alteration::Brightness: return {-1, 1};
        case Alteration::Attack: return {0, 0.12};
        case Alteration::Blend: break;
    }
    return {0, 1};
}

Image altered(const Image& image, const Alterations& amounts, const Image& other) {
    cv::Mat pixels;
    viewOf(image).convertTo(pixels, CV_32F);
    if (const double share = amounts[Alteration::Blend]; share > 0 && !other.pixels.empty())
        cv::addWeighted(viewOf(image), 1 - share, viewOf(other),
                        share * (image.range && other.range ? other.range->top / image.range->top : 1), 0, pixels,
                        CV_32F);
    if (const double degrees = amounts[Alteration::Rotation]; degrees != 0) {
        const cv::Point2f centre = cv::Point2f(cv::Point(pixels.cols - 1, pixels.rows - 1)) / 2;
        // The border is replicated, because black corners would change the image in a second way.
        cv::warpAffine(pixels.clone(), pixels, cv::getRotationMatrix2D(centre, -degrees, 1), pixels.size(),
                       cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    }
    if (const double blur = amounts[Alteration::Blur]; blur > 0)
        cv::GaussianBlur(pixels, pixels, {}, blur * std::min(pixels.rows, pixels.cols));
    cv::Mat shift(pixels.size(), pixels.type());
    cv::RNG(1).fill(shift, cv::RNG::NORMAL, cv::Scalar::all(255 * amounts[Alteration::Brightness]),
                    cv::Scalar::all(255 * amounts[Alteration::Noise]));
    cv::Mat result;
    cv::add(pixels, shift, result, cv::noArray(), CV_8U);
    return imageOf(result, image.range);
}

Image fgsmStep(Image image, std::span<const float> signs, double step) {
    const double levels = std::round(255 * step);
    image.deep.clear();
    auto slope = signs.begin();
    for (int channel = 0; channel < image.channels; ++channel) {
        for (std::size_t i = channel; i < image.pixels.size(); i += image.channels)
            image.pixels[i] = cv::saturate_cast<std::uint8_t>(image.pixels[i] + levels * *slope++);
    }
    return image;
}

Image occluded(const Image& image, int top, int left, Size size) {
    cv::Mat result = viewOf(image).clone();
    result(cv::Rect(left, top, size.width, size.height)).setTo(cv::mean(viewOf(image)));
    return imageOf(result, image.range);
}

}  // namespace beliefscope
