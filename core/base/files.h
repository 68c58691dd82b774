#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace beliefscope {

/// Throws InputError unless `path` is a regular file that is readable and not empty.
void requireReadableFile(const std::filesystem::path& path);

std::string readFile(const std::filesystem::path& path);

/// Replaces a file atomically: `write` fills a temporary file, which is then renamed to `path`. A full disk or a crash
/// therefore leaves the old file intact.
void replaceFile(const std::filesystem::path& path, const std::function<void(const std::filesystem::path&)>& write);

void writeFile(const std::filesystem::path& path, std::string_view content);

/// Throws InputError if writing `file` would overwrite one of `sources`.
void requireNotOverwriting(const std::vector<std::filesystem::path>& sources, const std::filesystem::path& file);

/// Creates the folder if it is missing. Throws InputError unless files can be written in it.
void makeFolder(const std::filesystem::path& folder);

/// Returns whether a file or folder exists. One that cannot be reached counts as absent.
bool isThere(const std::filesystem::path& path);

/// Returns whether both paths are files with the same bytes. Throws InputError if one cannot be read.
bool haveSameContent(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace beliefscope
