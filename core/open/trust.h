#pragma once

#include <filesystem>
#include <string>

namespace beliefscope {

// A model is a program, so loading one needs trust. The models that this user has opened are remembered by their hash.

std::string fingerprintOf(const std::filesystem::path& model);
bool isTrusted(const std::string& fingerprint);
/// Remembers a model as trusted. If that cannot be stored, the user is simply asked again next time.
void rememberTrust(const std::string& fingerprint);

}  // namespace beliefscope
