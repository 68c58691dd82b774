#include "core/base/folders.h"

#include <cstdlib>

#include "core/base/error.h"

namespace beliefscope {
namespace {

fs::path pathIn(const char* variable) {
    const char* value = std::getenv(variable);
    return value == nullptr ? "" : value;
}

fs::path userFolder(const char* variable, const char* underHome) {
    return (pathIn(variable).is_absolute() ? pathIn(variable) : pathIn("HOME") / underHome) / "beliefscope";
}

}  // namespace

fs::path cacheFolder() {
    return userFolder("XDG_CACHE_HOME", ".cache");
}

fs::path stateFolder() {
    return userFolder("XDG_STATE_HOME", ".local/state");
}

fs::path modelsFolder() {
    return userFolder("XDG_DATA_HOME", ".local/share") / "models";
}

fs::path shareFolder() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/beliefscope";
}

TemporaryFolder::TemporaryFolder() {
    std::string pattern = (fs::temp_directory_path() / "beliefscope-XXXXXX").string();
    if (::mkdtemp(pattern.data()) == nullptr)
        throw InputError(fs::temp_directory_path(), "no temporary folder can be made here");
    path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryFolder::operator/(const std::string& name) const {
    fs::create_directories((path_ / name).parent_path());
    return path_ / name;
}

bool isWithin(const fs::path& path, const fs::path& folder) {
    if (path.empty() || folder.empty()) return false;
    std::error_code unreadable;
    const fs::path route = fs::relative(fs::absolute(path), fs::absolute(folder), unreadable);
    return !route.empty() && *route.begin() != "..";
}

}  // namespace beliefscope
