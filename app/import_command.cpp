#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/run/model_import.h"

namespace beliefscope::app {
namespace {

void import(const ImportRequest& request) {
    const ScriptReport report = importModel(request, jobForScript());
    printProblems(report.warnings, {});
    std::cout << report.result << "\nWrote " << request.out.string() << '\n';
}

}  // namespace

void addImportCommand(CLI::App& program) {
    const auto request = std::make_shared<ImportRequest>();
    CLI::App& command = *program.add_subcommand(
        "import", "Turn a model into one that opens, with its classes and preprocessing inside");
    command
        .add_option("SOURCE", request->source,
                    "A timm or Hugging Face name or folder, a torchvision architecture, or a torch.export archive")
        ->required();
    addPath(command, "--out", "FILE", request->out, "The model to write, such as model.pt")->required();
    addPath(command, "--checkpoint", "FILE", request->checkpoint, "Your weights for the architecture");
    addPath(command, "--classes", "FILE", request->classes, "Class names in the model's order: one a line, or JSON");
    addPreprocessingFlags(command, request->preprocessing);
    command.callback([request] { import(*request); });
}

}  // namespace beliefscope::app
