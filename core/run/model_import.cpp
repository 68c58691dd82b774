#include "core/run/model_import.h"

#include <sstream>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/base/process.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/inference/torch/traced_size.h"
#include "core/io/models/model_card.h"

namespace beliefscope {
namespace {

using Command = std::vector<std::string>;

/// Returns the Python environment that set-up made for LibTorch. An installed copy makes one of its own.
fs::path pythonEnvironment(const Job& job) {
    // LibTorch lies in ENVIRONMENT/lib/python3.N/site-packages/torch/lib. We never install into an environment that is
    // not ours.
    fs::path environment = (libTorchFolder() / "../../../../..").lexically_normal().parent_path();
    if (environment.parent_path().filename() == "beliefscope") return environment;
    environment = cacheFolder() / "python";
    if (fs::exists(environment / "bin/pip")) return environment;
    if (runProcess(
            {"/usr/bin/env", "python3", "-m", "venv", environment}, [](std::string_view) {}, job))
        return environment;
    throw InputError("importing needs Python 3 with venv, or BELIEFSCOPE_PYTHON set to one that has the packages of " +
                     (shareFolder() / "import/requirements.txt").string());
}

Command scriptCommand(const Job& job) {
    const std::string script = shareFolder() / "import/import_model.py";
    if (const char* own = std::getenv("BELIEFSCOPE_PYTHON")) return {own, "-B", script};
    return {pythonEnvironment(job) / "bin/python", "-B", script, "--install"};
}

ImportReport runScript(const Command& command, const Job& job) {
    ImportReport report;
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
    throw InputError(error.empty() ? "the import script stopped unexpectedly: " + lastLine : error);
}

void requireThatItOpens(const fs::path& written, const fs::path& name) {
    const ModelCard card = readModelCard(written);
    const Size size = tracedImageSize(written).value_or(card.preprocessing.size.value_or(Size{224, 224}));
    loadTorchScript(readFile(written), name,
                    {.inputShapes = {{3, size.height, size.width}, {1, size.height, size.width}},
                     .device = kCpu,
                     .use = card.givesFeatures ? ModelUse::Features : ModelUse::Classifier});
}

}  // namespace

ImportReport importModel(const ImportRequest& request, const Job& job) {
    if (isWithin(request.out, request.checkpoint) || (isWithin(request.out, request.source) && fs::exists(request.out)))
        throw InputError(request.out, "this is part of what is being imported; choose another name for the result");
    const ClassNames classes = request.classes.empty() ? ClassNames() : readClassNames(request.classes);
    makeFolder(fs::absolute(request.out).parent_path());
    job.report({"Starting Python"});
    Command command = scriptCommand(job);
    if (!request.checkpoint.empty()) command.push_back("--checkpoint=" + request.checkpoint.string());
    ImportReport report;
    replaceFile(request.out, [&](const fs::path& temporary) {
        // The script reads the card first, so one temporary file serves for it and for the model.
        writeFile(temporary, modelCardJson(classes, request.preprocessing));
        command.insert(command.end(),
                       {"--card=" + temporary.string(), "--out=" + temporary.string(), "--", request.source});
        report = runScript(command, job);
        job.report({"Opening the result"});
        requireThatItOpens(temporary, request.out);
    });
    return report;
}

ModelCost lookUpCost(const std::string& source, int side, const Job& job) {
    job.report({"Looking up " + source});
    Command command = scriptCommand(job);
    command.insert(command.end(), {"--cost=" + std::to_string(side), "--", source});
    ModelCost cost;
    std::istringstream(runScript(command, job).result) >> cost.bytes >> cost.operations;
    return cost;
}

}  // namespace beliefscope
