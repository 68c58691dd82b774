#pragma once

#include "core/base/paths.h"

namespace beliefscope {

/// Rewrites a file with one JSON object on each line as CSV, with a column for each key. `file` is only for messages.
std::string csvOfJsonLines(const fs::path& file, std::string_view text);

}  // namespace beliefscope
