#include "core/io/images/preprocessing_json.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace beliefscope {
namespace {

/// Formats JSON numbers as the user would type them, so that the same parsers check both.
std::string typed(const Json& value, const char* separator) {
    const auto numbers = value.is_array() ? value.get<std::vector<double>>() : std::vector{value.get<double>()};
    return fmt::format("{}", fmt::join(numbers, separator));
}

Size sizeOfProcessor(const Json& size) {
    if (!size.is_object()) return parseSize(typed(size, "x"));
    if (size.contains("shortest_edge")) return parseSize(typed(size["shortest_edge"], "x"));
    return {parseSide(typed(size.at("height"), "")), parseSide(typed(size.at("width"), ""))};
}

void takeGeometry(Preprocessing& steps, const Json& json) {
    const Size size = sizeOfProcessor(json["size"]);
    // This is how ConvNeXt's processor works. ResNets use it too.
    const bool cropsShare = has(json, "crop_pct") && size.height < 384;
    const bool crops = has(json, "crop_size") && json.value("do_center_crop", true);
    const bool isShortSide =
        json["size"].contains("shortest_edge") ||
        (json["size"].is_number() && crops && json.value("feature_extractor_type", "").starts_with("CLIP"));
    steps.size = crops ? sizeOfProcessor(json["crop_size"]) : size;
    steps.fit = cropsShare || (isShortSide && !has(json, "crop_pct")) ? Fit::Crop : Fit::Squash;
    if (crops) steps.resize = size.height;
    if (cropsShare) steps.resize = parseSide(typed(std::floor(size.height / json["crop_pct"].get<double>()), ""));
    steps.cropOffset = CropOffset::Down;
}

/// Folds a processor's other steps on the pixels' values into the mean and the deviation.
void takeScaling(Preprocessing& steps, const Json& json) {
    const double factor = has(json, "rescale_factor") ? json["rescale_factor"].get<double>() : 1.0 / 255;
    const double white = 255 * (json.value("do_rescale", true) ? factor : 1);
    // EfficientNet's processor may take 1 from each pixel, and may divide by the deviation twice.
    const double offset = json.value("rescale_offset", false) ? 1 : 0;
    const bool dividesTwice = json.value("include_top", false);
    if (std::abs(white - 1) < 1e-6 && offset == 0 && !dividesTwice) return;
    if (!(white > 0)) throw UsageError("its rescale_factor must be above 0");
    if (steps.mean.empty()) steps.mean = {0};
    if (steps.deviation.empty()) steps.deviation = {1};
    for (float& mean : steps.mean) mean = static_cast<float>((mean + offset) / white);
    for (float& spread : steps.deviation) spread = static_cast<float>(spread * (dividesTwice ? spread : 1) / white);
}

}  // namespace

Preprocessing preprocessingFrom(const Json& json) {
    Preprocessing steps{.fit = choiceIn<Fit>(json, "fit"),
                        .interpolation = choiceIn<Interpolation>(json, "interpolation"),
                        .cropOffset = choiceIn<CropOffset>(json, "crop_offset")};
    if (has(json, "size")) steps.size = parseSize(typed(json["size"], "x"));
    if (has(json, "resize")) steps.resize = parseSide(typed(json["resize"], "x"));
    if (has(json, "mean")) steps.mean = parseMean(typed(json["mean"], ","));
    if (has(json, "std")) steps.deviation = parseDeviation(typed(json["std"], ","));
    if (has(json, "white")) steps.white = parseWhite(typed(json["white"], ","));
    return steps;
}

Json toJson(const Preprocessing& steps) {
    const auto shortest = [](const std::vector<float>& values) {
        return Json::parse(fmt::format("[{}]", fmt::join(values, ",")));  // 0.485, not 0.48500001430511475
    };
    Json json = Json::object();
    if (steps.size) json["size"] = {steps.size->height, steps.size->width};
    if (steps.resize) json["resize"] = *steps.resize;
    if (steps.fit) json["fit"] = wordFor(*steps.fit);
    if (steps.interpolation) json["interpolation"] = wordFor(*steps.interpolation);
    if (steps.cropOffset) json["crop_offset"] = wordFor(*steps.cropOffset);
    if (!steps.mean.empty()) json["mean"] = shortest(steps.mean);
    if (!steps.deviation.empty()) json["std"] = shortest(steps.deviation);
    if (steps.white) json["white"] = *steps.white;
    return json;
}

Preprocessing preprocessingOfProcessor(const Json& json) {
    constexpr int kPillowBicubic = 3;
    Preprocessing steps;
    if (has(json, "size")) takeGeometry(steps, json);
    if (has(json, "resample"))
        steps.interpolation = json["resample"] == kPillowBicubic ? Interpolation::Bicubic : Interpolation::Bilinear;
    const bool normalises = json.value("do_normalize", true);
    if (has(json, "image_mean")) steps.mean = parseMean(normalises ? typed(json["image_mean"], ",") : "0");
    if (has(json, "image_std")) steps.deviation = parseDeviation(normalises ? typed(json["image_std"], ",") : "1");
    takeScaling(steps, json);
    return steps;
}

}  // namespace beliefscope
