#pragma once

#include <string>

#include "core/base/paths.h"

namespace beliefscope {

// A model is a program, so loading one needs trust. The models that this user has opened are remembered by their hash.

/// Returns the hash of a model, and of any files beside it that hold its weights.
std::string fingerprintOf(const fs::path& model);
bool isTrusted(const std::string& fingerprint);
/// Remembers a model as trusted. If that cannot be stored, the user is simply asked again next time.
void rememberTrust(const std::string& fingerprint);

}  // namespace beliefscope
