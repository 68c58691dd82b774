#include "core/export/folder_listing.h"

#include "core/export/summary_json.h"
#include "core/open/set_reader.h"

namespace beliefscope {

std::string folderListingJson(const fs::path& folder, const Job& job) {
    Words warnings;
    const SetSource set = isFolder(folder) ? readSet(folder, {}, warnings, job) : SetSource();
    if (set.outputs || set.images.empty()) throw InputError(folder, "this is not a folder of images");
    if (const auto warning = warningAboutSplits(set, false)) warnings.push_back(*warning);
    const std::size_t classDepth = set.splits.empty() ? 0 : 1;
    OrderedJson samples = OrderedJson::array();
    for (std::size_t i = 0; i < set.ids.size(); ++i) {
        const auto parts = split(set.ids[i], '/');
        samples.push_back(
            {{"file", set.images[i].file}, {"label", parts.size() > classDepth + 1 ? parts[classDepth] : ""}});
    }
    return written({{"samples", samples}, {"warnings", warnings}});
}

}  // namespace beliefscope
