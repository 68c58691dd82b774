#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/job.h"

namespace beliefscope {

/// By its ending, in either case.
bool isImageName(const std::filesystem::path& file);

struct FolderListing {
    /// Relative paths, sorted.
    std::vector<std::string> images;
    /// The folders directly inside, sorted, empty ones too.
    std::vector<std::string> subfolders;
    /// Folders further in that could not be read, each with the cause.
    std::vector<std::string> problems;
};

/// Lists the images at any depth. It leaves out hidden names, and follows links except where they loop.
/// Throws InputError where there is no image at all.
FolderListing listImages(const std::filesystem::path& folder, const Job& job = {});

}  // namespace beliefscope
