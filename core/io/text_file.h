#pragma once

#include <filesystem>
#include <string>

namespace beliefscope {

/// UTF-8 text without its byte-order mark, each line ending in \n. Throws InputError for any other encoding, and for a
/// file of over `mostMebibytes`.
std::string readText(const std::filesystem::path& file, std::uintmax_t mostMebibytes);

/// For comparing names: in one case, and with accents spelled one way, as a Mac's folder names are not.
std::string folded(std::string_view text);
/// `part` is folded already.
bool containsFolded(std::string_view text, std::string_view part);

}  // namespace beliefscope
