#pragma once

#include <filesystem>

namespace beliefscope {

namespace fs = std::filesystem;

// These return false for a path that cannot be reached.

inline bool isThere(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

inline bool isFolder(const fs::path& path) {
    std::error_code unreadable;
    return fs::is_directory(path, unreadable);
}

/// Returns whether both paths lead to the same existing file or folder.
inline bool isSameFile(const fs::path& first, const fs::path& second) {
    std::error_code absent;
    return fs::equivalent(first, second, absent);
}

}  // namespace beliefscope
