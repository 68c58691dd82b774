#pragma once

#include "core/base/paths.h"

namespace beliefscope {

/// Returns the folder for data that can be computed again. It follows XDG_CACHE_HOME, and may not exist yet.
fs::path cacheFolder();
/// Returns the folder for data that cannot be computed again: unsaved tags, pasted images, and the list of models that
/// the user trusts. It follows XDG_STATE_HOME.
fs::path stateFolder();
/// Returns the folder for models that the window imports or trains. It follows XDG_DATA_HOME.
fs::path modelsFolder();

/// Returns the folder of the data files that are installed with the program.
fs::path shareFolder();

/// A new folder in the system's temporary one. It is removed with all that it holds.
class TemporaryFolder {
public:
    /// Throws InputError if none can be made.
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& path() const { return path_; }
    /// Returns the path of a file inside it, and makes the folders above that file.
    fs::path operator/(const std::string& name) const;

private:
    fs::path path_;
};

/// Returns whether `path` is `folder` or lies anywhere below it. Links are resolved, and neither path has to exist.
bool isWithin(const fs::path& path, const fs::path& folder);

}  // namespace beliefscope
