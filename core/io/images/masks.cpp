#include "core/io/images/masks.h"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/rows.h"
#include "core/base/text.h"
#include "core/io/images/image_source.h"

namespace beliefscope {
namespace {

/// In each folder, this many of the files that are named like masks are decoded. They decide for the rest.
constexpr std::size_t kMasksDecoded = 5;

bool isMaskFolder(std::string_view name) {
    return asciiLower(name) == "masks" || asciiLower(name) == "ground_truth";
}

/// Returns whether nearly all the pixels have one of four grey levels, and some of them are black.
bool looksLikeMask(const fs::path& file) try {
    const Image grey = toGrey(ImageSource{file.string()}.load());
    std::array<std::size_t, 256> counts{};
    for (const std::uint8_t level : grey.pixels) ++counts[level];
    if (counts[0] == 0) return false;
    std::ranges::sort(counts, std::greater());
    return 20 * (counts[0] + counts[1] + counts[2] + counts[3]) >= 19 * grey.pixels.size();
} catch (const InputError&) {
    return false;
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
            std::ranges::count_if(decoded, [&](auto index) { return looksLikeMask(folder / ids[index]); });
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

}  // namespace beliefscope
