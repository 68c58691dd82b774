#include "core/io/images/preprocessing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace beliefscope {
namespace {

std::vector<float> parseChannels(std::string_view text, const char* what) {
    std::vector<float> values;
    const auto parts = split(text, ',');
    for (const std::string_view part : parts) {
        const auto value = parseNumber<float>(trimmed(part));
        if (value && std::isfinite(*value)) values.push_back(*value);
    }
    if (values.size() == parts.size() && (values.size() == 1 || values.size() == 3)) return values;
    throw UsageError(fmt::format("the {} must be one number or three, like 0.485,0.456,0.406, not \"{}\"", what, text));
}

}  // namespace

Preprocessing Preprocessing::orElse(const Preprocessing& other) const {
    Preprocessing steps{size ? size : other.size,
                        resize ? resize : other.resize,
                        fit ? fit : other.fit,
                        interpolation ? interpolation : other.interpolation,
                        cropOffset ? cropOffset : other.cropOffset,
                        mean.empty() ? other.mean : mean,
                        deviation.empty() ? other.deviation : deviation,
                        white ? white : other.white};
    // The margin of a crop would trim the edges of an image that is meant to be squashed whole.
    if (fit == Fit::Squash && other.fit != Fit::Squash) {
        steps.resize = resize;
    } else if (size && !resize && other.size && other.resize) {
        steps.resize = std::clamp(
            *other.resize * std::max(size->height, size->width) / std::max(other.size->height, other.size->width), 1,
            kLargestInputSide);
    }
    return steps;
}

std::string Preprocessing::description() const {
    std::string text = size ? fmt::format("{}×{}", size->height, size->width) : "size not given";
    if (resize) text += fmt::format(" from {}", *resize);
    text += fit == Fit::Squash ? ", squashed" : ", centre crop";
    if (interpolation == Interpolation::Bicubic) text += ", bicubic";
    if (!mean.empty()) text += fmt::format(", mean {}", fmt::join(mean, " "));
    if (!deviation.empty()) text += fmt::format(", std {}", fmt::join(deviation, " "));
    if (white) text += fmt::format(", white {}", *white);
    return text;
}

float parseWhite(std::string_view text) {
    const auto white = parseNumber<float>(trimmed(text));
    if (white && *white > 0 && std::isfinite(*white)) return *white;
    throw UsageError(fmt::format("white must be a number above 0, like 4095, not \"{}\"", text));
}

int parseSide(std::string_view text) {
    const auto side = parseNumber<int>(trimmed(text));
    if (side && *side >= 1 && *side <= kLargestInputSide) return *side;
    throw UsageError(fmt::format("an image side must be from 1 to {} pixels, not \"{}\"", kLargestInputSide, text));
}

Size parseSize(std::string_view text) {
    for (const std::string_view times : {"x", "X", "×"}) {
        const std::size_t at = text.find(times);
        if (at != std::string_view::npos)
            return {parseSide(text.substr(0, at)), parseSide(text.substr(at + times.size()))};
    }
    return {parseSide(text), parseSide(text)};
}

std::vector<float> parseMean(std::string_view text) {
    return parseChannels(text, "mean");
}

std::vector<float> parseDeviation(std::string_view text) {
    std::vector<float> values = parseChannels(text, "standard deviation");
    if (*std::min_element(values.begin(), values.end()) > 0) return values;
    throw UsageError(fmt::format("the standard deviation must be above 0, not \"{}\"", text));
}

}  // namespace beliefscope
