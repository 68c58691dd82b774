#include "core/io/images/masks.h"

#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/base/rows.h"
#include "core/base/text.h"
#include "core/io/images/image_source.h"
#include "core/io/images/opencv_image.h"

namespace beliefscope {
namespace {

/// In each folder, this many of the files that are named like masks are decoded. They decide for the rest.
constexpr std::size_t kMasksDecoded = 5;

bool isMaskFolder(std::string_view name) {
    return asciiLower(name) == "masks" || asciiLower(name) == "ground_truth";
}

/// Returns whether nearly all the pixels have one of four grey levels, and some of them are black.
bool looksLikeMask(const Image& grey) {
    std::array<std::size_t, 256> counts{};
    for (const std::uint8_t level : grey.pixels) ++counts[level];
    if (counts[0] == 0) return false;
    std::ranges::sort(counts, std::greater());
    return 20 * (counts[0] + counts[1] + counts[2] + counts[3]) >= 19 * grey.pixels.size();
}

/// Returns the file in grey, if it can be read and looks like a mask.
std::optional<Image> readMask(const fs::path& file) try {
    Image grey = toGrey(ImageSource{file.string()}.load());
    return looksLikeMask(grey) ? std::optional(std::move(grey)) : std::nullopt;
} catch (const InputError&) {
    return std::nullopt;
}

/// Returns the folders where the masks of a folder's images may be: itself, and those that have `masks` or
/// `ground_truth` in place of one of its last three names, or before it.
std::vector<fs::path> maskFoldersOf(const fs::path& folder) {
    std::vector<fs::path> folders{folder};
    fs::path above = folder;
    fs::path below;
    for (int depth = 0; depth < 3; ++depth) {
        for (const char* name : {"masks", "Masks", "ground_truth"})
            folders.insert(folders.end(), {above / name / below, above.parent_path() / name / below});
        below = above.filename() / below;
        above = above.parent_path();
    }
    return folders;
}

class MaskNames {
public:
    explicit MaskNames(const Words& ids) {
        for (const std::string& id : ids) (isPng(id) ? pngStems_ : otherStems_).insert(stemOf(id));
    }

    bool includes(std::string_view id) const {
        constexpr std::string_view kSuffix = "_mask";
        if (std::ranges::any_of(split(id, '/'), isMaskFolder)) return true;
        std::string_view stem = stemOf(id);
        if (isPng(id) && otherStems_.contains(stem)) return true;
        if (!asciiLower(stem).ends_with(kSuffix)) return false;
        stem.remove_suffix(kSuffix.size());
        return pngStems_.contains(stem) || otherStems_.contains(stem);
    }

private:
    static std::string_view stemOf(std::string_view id) { return id.substr(0, id.rfind('.')); }
    static bool isPng(std::string_view id) { return asciiLower(id.substr(id.rfind('.'))) == ".png"; }

    std::unordered_set<std::string_view> pngStems_;
    std::unordered_set<std::string_view> otherStems_;
};

std::unordered_set<std::string> masksAmong(const fs::path& folder, const Words& ids) {
    const MaskNames names(ids);
    std::map<fs::path, Rows> byFolder;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        if (names.includes(ids[index])) byFolder[fs::path(ids[index]).parent_path()].push_back(index);
    }
    std::unordered_set<std::string> masks;
    for (const auto& [parent, named] : byFolder) {
        const Rows decoded = subsample(kMasksDecoded, named);
        const auto alike =
            std::ranges::count_if(decoded, [&](auto index) { return readMask(folder / ids[index]).has_value(); });
        if (2 * alike <= std::ssize(decoded)) continue;
        for (const std::size_t index : named) masks.insert(ids[index]);
    }
    return masks;
}

}  // namespace

std::size_t removeMasks(const fs::path& folder, FolderListing& listing) {
    const std::unordered_set<std::string> masks = masksAmong(folder, listing.images);
    if (masks.empty() || masks.size() == listing.images.size()) return 0;
    std::erase_if(listing.images, [&](const std::string& id) { return masks.contains(id); });
    std::erase_if(listing.subfolders, [&](const std::string& name) {
        return isMaskFolder(name) &&
               std::ranges::none_of(listing.images, [&](const std::string& id) { return id.starts_with(name + '/'); });
    });
    return masks.size();
}

std::optional<Image> maskOf(const ImageSource& image) {
    if (image.file.empty() || image.view) return std::nullopt;
    const fs::path own = fs::absolute(image.file);
    const std::string stem = own.stem().string();
    const std::string ending = own.extension().string();
    const Words names{stem + "_mask.png", stem + ".png", stem + "_mask" + ending, stem + ending};
    for (const fs::path& folder : maskFoldersOf(own.parent_path())) {
        for (const std::string& name : names) {
            if (!isThere(folder / name) || isSameFile(folder / name, own)) continue;
            std::optional<Image> mask = readMask(folder / name);
            if (!mask) continue;
            // A mask's edge may be soft, and its pixels may be class numbers.
            const std::uint8_t most = std::ranges::max(mask->pixels);
            for (std::uint8_t& level : mask->pixels) level = level > (most > 127 ? 20 : 0) ? 255 : 0;
            return most > 0 ? mask : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<std::vector<PixelPlace>> outlinesOf(const Image& mask) {
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(viewOf(mask), contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
    return collect<std::vector<PixelPlace>>(contours, [](const std::vector<cv::Point>& contour) {
        return collect<PixelPlace>(contour, [](cv::Point point) { return PixelPlace{point.x, point.y}; });
    });
}

}  // namespace beliefscope
