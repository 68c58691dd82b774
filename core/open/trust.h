#pragma once

#include <filesystem>
#include <string>

namespace beliefscope {

// A model is a program. Those that this user has chosen to open are remembered by their content.

std::string fingerprintOf(const std::filesystem::path& model);
bool isTrusted(const std::string& fingerprint);
/// Where it cannot be stored, the user is only asked again.
void rememberTrust(const std::string& fingerprint);

}  // namespace beliefscope
