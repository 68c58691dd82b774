#include "core/open/trust.h"

#include <fstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/io/hash.h"
#include "core/io/models/onnx_file.h"

namespace beliefscope {
namespace {

fs::path trustedFolder() {
    return stateFolder() / "trusted-models";
}

}  // namespace

std::string fingerprintOf(const fs::path& model) {
    std::string fingerprint = sha256(readFile(model));
    for (const fs::path& weights : isOnnxFile(model) ? readOnnxProperties(model).weightFiles : std::set<fs::path>()) {
        if (!isThere(weights))
            throw InputError(model,
                             "its weights are in " + weights.filename().string().append(", which is not beside it"));
        fingerprint = sha256(fingerprint.append(sha256(readFile(weights))));
    }
    return fingerprint;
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
