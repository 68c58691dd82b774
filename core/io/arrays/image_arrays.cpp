#include "core/io/arrays/image_arrays.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/rows.h"
#include "core/io/arrays/npz.h"
#include "core/io/images/preprocessing.h"

namespace beliefscope {
namespace {

/// Returns the names of arrays of images and of their labels, the best for this use first.
std::vector<std::pair<std::string, std::string>> arrayNamesFor(bool isReference) {
    std::vector<std::pair<std::string, std::string>> names{{"images", "labels"}, {"x", "y"}, {"X", "y"}};
    for (const std::string& split :
         isReference ? Words{"val", "valid", "train"} : Words{"test", "val", "valid", "train"})
        names.insert(
            names.end(),
            {{split + "_images", split + "_labels"}, {"x_" + split, "y_" + split}, {"X_" + split, "y_" + split}});
    return names;
}

std::vector<ImageSource> imagesInArray(const fs::path& file, const NpzReader& archive, const std::string& name) {
    std::vector<std::size_t> shape = archive.shapeOf(name).value();
    const std::string described = fmt::format("\"{}\" has the shape {}", name, textOfShape(shape));
    if (shape.size() == 3) shape.push_back(1);
    const auto isChannels = [](std::size_t extent) { return extent == 1 || extent == 3; };
    if (shape.size() != 4 || (!isChannels(shape[3]) && !isChannels(shape[1])))
        throw InputError(file, described + ", and images are N×H×W, or have 1 or 3 channels first or last");
    const bool isFirst = !isChannels(shape[3]);
    const std::size_t channels = shape[isFirst ? 1 : 3];
    const auto [height, width] = isFirst ? std::pair(shape[2], shape[3]) : std::pair(shape[1], shape[2]);
    if (shape[0] == 0 || std::min(height, width) == 0 || std::max(height, width) > kLargestInputSide)
        throw InputError(file, fmt::format("{}, and a side must be from 1 to {} pixels", described, kLargestInputSide));
    requireWithinLimits(file, shape[0], 1);
    const NpyArray array = archive.read(name).value();
    if (!array.holdsBytes()) throw InputError(file, fmt::format("the images in \"{}\" must be bytes, as uint8", name));
    const std::vector<std::uint8_t> bytes = array.numbers<std::uint8_t>();
    const std::size_t area = height * width;
    return collect<ImageSource>(
        rowRange(0, shape[0]), [&, size = Size{static_cast<int>(height), static_cast<int>(width)}](std::size_t index) {
            Image image{size, static_cast<int>(channels), std::vector<std::uint8_t>(area * channels)};
            for (std::size_t i = 0; i < image.pixels.size(); ++i)
                image.pixels[i] = bytes[index * area * channels + (isFirst ? i % channels * area + i / channels : i)];
            return ImageSource{.pixels = std::make_shared<const Image>(std::move(image))};
        });
}

}  // namespace

std::optional<ImageArray> readImageArray(const fs::path& file, bool isReference) {
    const NpzReader archive(file);
    for (const char* name : {"logits", "probabilities", "features"}) {
        if (archive.shapeOf(name)) return std::nullopt;
    }
    for (const auto& [name, ofLabels] : arrayNamesFor(isReference)) {
        if (!archive.shapeOf(name)) continue;
        ImageArray found{name, imagesInArray(file, archive, name)};
        const std::size_t count = found.images.size();
        const auto shape = archive.shapeOf(ofLabels);
        if (shape && shape != std::vector{count} && shape != std::vector<std::size_t>{count, 1})
            throw InputError(file, fmt::format("\"{}\" has the shape {}, and each of the {} images needs one label",
                                               ofLabels, textOfShape(*shape), count));
        if (const auto labels = archive.read(ofLabels)) found.labels = labels->texts();
        if (const auto classes = archive.read("classes")) found.classes = classes->texts();
        return found;
    }
    return std::nullopt;
}

}  // namespace beliefscope
