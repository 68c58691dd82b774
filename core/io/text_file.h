#pragma once

#include <string>

#include "core/base/paths.h"

namespace beliefscope {

/// Reads a UTF-8 file, removes its byte-order mark, and converts its line endings to \n. Throws InputError for any
/// other encoding, and for a file larger than `mostMebibytes`.
std::string readText(const fs::path& file, std::uintmax_t mostMebibytes);

/// Applies Unicode case folding and NFKC normalisation, so that names can be compared. Normalisation matters because
/// macOS encodes the accents in folder names differently.
std::string folded(std::string_view text);
/// Returns whether the folded `text` contains `part`, which must already be folded.
bool containsFolded(std::string_view text, std::string_view part);

}  // namespace beliefscope
