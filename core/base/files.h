#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

/// Throws InputError unless `path` is a file with something in it that may be read.
void requireReadableFile(const std::filesystem::path& path);

std::string readFile(const std::filesystem::path& path);

/// Has `write` fill a temporary file, then renames it, so that a full disk or a kill leaves the old file whole.
void replaceFile(const std::filesystem::path& path, const std::function<void(const std::filesystem::path&)>& write);

void writeFile(const std::filesystem::path& path, std::string_view content);

/// Throws InputError where writing `file` would replace one of `sources`.
void requireNoneOf(const std::vector<std::filesystem::path>& sources, const std::filesystem::path& file);

/// Makes it where it is missing. Throws InputError unless files can be written in it.
void makeFolder(const std::filesystem::path& folder);

}  // namespace beliefscope
