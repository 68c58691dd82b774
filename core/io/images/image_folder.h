#pragma once

#include "core/base/job.h"

namespace beliefscope {

/// Returns whether the file has an image's extension, in upper or lower case.
bool isImageName(const fs::path& file);

struct FolderListing {
    /// The images' paths relative to the folder, sorted.
    std::vector<std::string> images;
    /// The names of the immediate subfolders, sorted. Empty ones are included.
    std::vector<std::string> subfolders;
    /// A message for each subfolder that could not be read, with the cause.
    std::vector<std::string> problems;
};

/// Lists the images at any depth. It skips hidden files and folders, and follows links unless they loop. Throws
/// InputError if there is no image at all.
FolderListing listImages(const fs::path& folder, const Job& job = {});

}  // namespace beliefscope
