#include "core/run/model_import.h"

#include <sstream>

#include "core/base/files.h"
#include "core/base/folders.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/inference/torch/traced_size.h"
#include "core/io/models/model_card.h"

namespace beliefscope {
namespace {

constexpr const char* kImportScript = "import/import_model.py";

void requireThatItOpens(const fs::path& written, const fs::path& name) {
    const ModelCard card = readModelCard(written);
    const Size size = tracedImageSize(written).value_or(card.preprocessing.size.value_or(Size{224, 224}));
    loadTorchScript(readFile(written), name,
                    {.inputShapes = {{3, size.height, size.width}, {1, size.height, size.width}},
                     .device = kCpu,
                     .use = card.givesFeatures ? ModelUse::Features : ModelUse::Classifier});
}

}  // namespace

ScriptReport importModel(const ImportRequest& request, const Job& job) {
    if (isWithin(request.out, request.checkpoint) || (isWithin(request.out, request.source) && fs::exists(request.out)))
        throw InputError(request.out, "this is part of what is being imported; choose another name for the result");
    const ClassNames classes = request.classes.empty() ? ClassNames() : readClassNames(request.classes);
    makeFolder(fs::absolute(request.out).parent_path());
    job.report({"Starting Python"});
    Words arguments;
    if (!request.checkpoint.empty()) arguments.push_back("--checkpoint=" + request.checkpoint.string());
    ScriptReport report;
    replaceFile(request.out, [&](const fs::path& temporary) {
        // The script reads the card first, so one temporary file serves for it and for the model.
        writeFile(temporary, modelCardJson(classes, request.preprocessing));
        arguments.insert(arguments.end(),
                         {"--card=" + temporary.string(), "--out=" + temporary.string(), "--", request.source});
        report = runPythonScript(kImportScript, arguments, job);
        job.report({"Opening the result"});
        requireThatItOpens(temporary, request.out);
    });
    return report;
}

ModelCost lookUpCost(const std::string& source, int side, const Job& job) {
    job.report({"Looking up " + source});
    const ScriptReport report = runPythonScript(kImportScript, {"--cost=" + std::to_string(side), "--", source}, job);
    ModelCost cost;
    std::istringstream(report.result) >> cost.bytes >> cost.operations;
    return cost;
}

}  // namespace beliefscope
