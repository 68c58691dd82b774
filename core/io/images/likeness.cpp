#include "core/io/images/likeness.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>

#include "core/io/images/opencv_image.h"

namespace beliefscope {
namespace {

// These are in grey levels of 0 to 255.
constexpr double kCompressionNoise = 14;
constexpr double kMostColourShift = 6;

cv::Mat shrunkTo(int side, const Image& rgb) {
    cv::Mat small;
    cv::resize(viewOf(rgb), small, {side, side}, 0, 0, cv::INTER_AREA);
    return small;
}

cv::Mat greyLevelsOf(const cv::Mat& rgb) {
    cv::Mat grey;
    rgb.convertTo(grey, CV_32F);
    cv::cvtColor(grey, grey, cv::COLOR_RGB2GRAY);
    return grey;
}

/// Returns the steps between neighbouring pixels, down and across.
cv::Mat stepsIn(const cv::Mat& grey) {
    const cv::Mat turned = grey.t();
    cv::Mat both;
    cv::hconcat(grey, turned, both);
    return both.rowRange(1, both.rows) - both.rowRange(0, both.rows - 1);
}

cv::Mat localRangeOf(const cv::Mat& grey) {
    cv::Mat range;
    cv::morphologyEx(grey, range, cv::MORPH_GRADIENT, cv::Mat::ones(3, 3, CV_8U));
    return range;
}

}  // namespace

Miniature miniatureOf(const Image& rgb) {
    const cv::Mat grey = greyLevelsOf(shrunkTo(kMiniatureSide, rgb));
    Miniature miniature{};
    std::copy_n(grey.ptr<float>(), miniature.size(), miniature.begin());
    return miniature;
}

bool mayBeCopies(std::span<const float> one, std::span<const float> other) {
    const cv::_InputArray first(one.data(), static_cast<int>(one.size()));
    cv::Scalar mean;
    cv::Scalar contrast;
    cv::meanStdDev(first, mean, contrast);
    return cv::norm(first, cv::_InputArray(other.data(), static_cast<int>(other.size()))) / kMiniatureSide <=
           1.5 + 0.12 * contrast[0];
}

bool areCopies(const Image& one, const Image& other) {
    if (one.size == other.size && one.pixels == other.pixels) return true;
    const int side = std::clamp(std::min({one.size.height, one.size.width, other.size.height, other.size.width}) / 2,
                                kMiniatureSide, 64);
    const cv::Mat first = shrunkTo(side, one);
    const cv::Mat second = shrunkTo(side, other);
    if (cv::norm(cv::mean(first) - cv::mean(second), cv::NORM_INF) > kMostColourShift) return false;

    const cv::Mat a = greyLevelsOf(first);
    const cv::Mat b = greyLevelsOf(second);
    const cv::Mat difference = cv::abs(a - b);
    // Compression blurs an edge and resizing moves it a little, so pixels may differ more where both images have one.
    const double leeway = one.size == other.size ? 0.15 : 0.5;
    const cv::Mat edges = cv::min(localRangeOf(a), localRangeOf(b));
    if (cv::countNonZero(difference > kCompressionNoise + leeway * edges) > 0) return false;

    const cv::Mat stepsOfA = stepsIn(a);
    const cv::Mat stepsOfB = stepsIn(b);
    const double agreement = 2 * stepsOfA.dot(stepsOfB) / (stepsOfA.dot(stepsOfA) + stepsOfB.dot(stepsOfB) + 1e-9);
    // Compression wipes out much of the detail of a nearly flat image.
    return agreement >= (cv::norm(difference, cv::NORM_INF) <= kCompressionNoise ? 0.7 : 0.92);
}

}  // namespace beliefscope
