#pragma once

#include "core/base/job.h"
#include "core/base/paths.h"
#include "core/base/text.h"

namespace beliefscope {

struct ScriptReport {
    /// What was done, in a sentence.
    std::string result;
    Words warnings;
};

/// Runs a script of the shared folder, such as "import/import_model.py". It uses the Python of BELIEFSCOPE_PYTHON, or
/// else our own environment, where the script installs what is missing. Throws InputError with the script's message.
ScriptReport runPythonScript(const fs::path& script, const Words& arguments, const Job& job);

}  // namespace beliefscope
