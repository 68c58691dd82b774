#include "core/run/python_script.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/process.h"
#include "core/inference/torch/gpu.h"

namespace beliefscope {
namespace {

/// Returns the Python environment that set-up made for LibTorch. An installed copy makes one of its own.
fs::path pythonEnvironment(const fs::path& script, const Job& job) {
    // LibTorch lies in ENVIRONMENT/lib/python3.N/site-packages/torch/lib. We never install into an environment that is
    // not ours.
    fs::path environment = (libTorchFolder() / "../../../../..").lexically_normal().parent_path();
    if (environment.parent_path().filename() == "beliefscope") return environment;
    environment = cacheFolder() / "python";
    if (fs::exists(environment / "bin/pip")) return environment;
    if (runProcess(
            {"/usr/bin/env", "python3", "-m", "venv", environment}, [](std::string_view) {}, job))
        return environment;
    throw InputError("this needs Python 3 with venv, or BELIEFSCOPE_PYTHON set to one that has the packages of " +
                     (script.parent_path() / "requirements.txt").string());
}

Words commandFor(const fs::path& script, const Job& job) {
    if (const char* own = std::getenv("BELIEFSCOPE_PYTHON")) return {own, "-B", script};
    return {pythonEnvironment(script, job) / "bin/python", "-B", script, "--install"};
}

}  // namespace

ScriptReport runPythonScript(const fs::path& script, const Words& arguments, const Job& job) {
    Words command = commandFor(shareFolder() / script, job);
    command.insert(command.end(), arguments.begin(), arguments.end());
    ScriptReport report;
    std::string error;
    std::string lastLine;
    const auto take = [&](std::string_view line) {
        const std::string_view kind = line.substr(0, line.find(": "));
        const std::string words(line.substr(std::min(line.size(), kind.size() + 2)));
        if (kind == "progress") job.report({words});
        if (kind == "warning") report.warnings.push_back(words);
        if (kind == "result") report.result = words;
        if (kind == "error") error = words;
        if (!trimmed(line).empty()) lastLine = line;
    };
    if (runProcess(command, take, job)) return report;
    throw InputError(
        error.empty() ? "the " + script.parent_path().string() + " script stopped unexpectedly: " + lastLine : error);
}

}  // namespace beliefscope
