#pragma once

#include <filesystem>

namespace beliefscope {

/// What can be computed again. It follows XDG_CACHE_HOME, and may not exist yet.
std::filesystem::path cacheFolder();
/// What cannot: unsaved tags, pasted images, and which models the user trusts. It follows XDG_STATE_HOME.
std::filesystem::path stateFolder();
/// What ships with the program.
std::filesystem::path shareFolder();

/// Whether `path` is `folder`, or lies at any depth in it. Links are resolved; neither need exist.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace beliefscope
