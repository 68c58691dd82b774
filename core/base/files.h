#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/paths.h"

namespace beliefscope {

/// Throws InputError unless `path` is a regular file that is readable and not empty.
void requireReadableFile(const fs::path& path);

std::string readFile(const fs::path& path);

/// Replaces a file atomically: `write` fills a temporary file, which is then renamed to `path`. A full disk or a crash
/// therefore leaves the old file intact.
void replaceFile(const fs::path& path, const std::function<void(const fs::path&)>& write);

void writeFile(const fs::path& path, std::string_view content);

/// Throws InputError if writing `file` would overwrite one of `sources`.
void requireNotOverwriting(const std::vector<fs::path>& sources, const fs::path& file);

/// Creates the folder if it is missing. Throws InputError unless files can be written in it.
void makeFolder(const fs::path& folder);

/// Returns whether both paths are files with the same bytes. Throws InputError if one cannot be read.
bool haveSameContent(const fs::path& first, const fs::path& second);

}  // namespace beliefscope
