#include "core/io/images/image_folder.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"

namespace beliefscope {
namespace {

class Walk {
public:
    explicit Walk(const Job& job) : job_(job) {}

    void visit(const fs::path& folder, const std::string& prefix) {
        std::error_code error;
        const fs::path real = fs::canonical(folder, error);
        if (isAboveThisWalk(real)) return;
        ancestors_.push_back(real);
        job_.report({"Looking for images"});
        for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry); entry.increment(error))
            take(*entry, prefix);
        ancestors_.pop_back();
        if (!error) return;
        const InputError problem(folder, "the folder cannot be read: " + error.message());
        if (prefix.empty()) throw InputError(problem);
        listing.problems.emplace_back(problem.what());
    }

    FolderListing listing;

private:
    /// Returns whether `real` is or contains a folder that is being listed. Following a link to it would loop.
    bool isAboveThisWalk(const fs::path& real) const {
        return std::ranges::any_of(ancestors_, [&](const fs::path& ancestor) {
            return std::mismatch(real.begin(), real.end(), ancestor.begin(), ancestor.end()).first == real.end();
        });
    }

    void take(const fs::directory_entry& entry, const std::string& prefix) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.') || name == "__MACOSX") return;
        std::error_code ignored;  // a broken link is listed as an image, and reported when it is read
        if (entry.is_directory(ignored)) {
            if (prefix.empty()) listing.subfolders.push_back(name);
            visit(entry.path(), prefix + name + "/");
        } else if (isImageName(name)) {
            listing.images.push_back(prefix + name);
        }
    }

    const Job& job_;
    std::vector<fs::path> ancestors_;
};

}  // namespace

bool isImageName(const fs::path& file) {
    // HEIC and AVIF cannot be decoded. They are listed so that the user is told about them.
    static const std::set<std::string> endings{".png",  ".jpg", ".jpeg", ".jpe",  ".jfif", ".bmp",
                                               ".webp", ".tif", ".tiff", ".ppm",  ".pgm",  ".pbm",
                                               ".pnm",  ".jp2", ".gif",  ".heic", ".avif"};
    return endings.contains(asciiLower(file.extension().string()));
}

FolderListing listImages(const fs::path& folder, const Job& job) {
    Walk walk(job);
    walk.visit(folder, "");
    FolderListing& listing = walk.listing;
    if (listing.images.empty())
        throw InputError(folder, "the folder holds no images (PNG, JPEG, BMP, WebP, GIF, TIFF or PNM)");
    std::sort(listing.images.begin(), listing.images.end());
    std::sort(listing.subfolders.begin(), listing.subfolders.end());
    return std::move(listing);
}

}  // namespace beliefscope
