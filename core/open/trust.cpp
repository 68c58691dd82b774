#include "core/open/trust.h"

#include <fstream>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/io/hash.h"

namespace beliefscope {
namespace {

fs::path trustedFolder() {
    return stateFolder() / "trusted-models";
}

}  // namespace

std::string fingerprintOf(const fs::path& model) {
    return sha256(readFile(model));
}

bool isTrusted(const std::string& fingerprint) {
    return isThere(trustedFolder() / fingerprint);
}

void rememberTrust(const std::string& fingerprint) {
    std::error_code unwritable;
    fs::create_directories(trustedFolder(), unwritable);
    const std::ofstream marker(trustedFolder() / fingerprint);
}

}  // namespace beliefscope
