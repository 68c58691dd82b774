#include "app/commands.h"
#include "app/flags.h"
#include "core/export/line_export.h"
#include "core/study/options.h"

namespace beliefscope::app {
namespace {

struct ExportOptions {
    StudyOptions study;
    fs::path file;
};

void exportForLine(const ExportOptions& options) {
    Project project = options.study.project();
    project.showsGivenLabels = false;             // the file must have the classes that the window shows
    requireNoSource(options.file, project.spec);  // a bad name should fail before a long run, not after it
    const auto study = openWithProgress(project);
    if (!study->hasOutputs()) throw InputError("a table of attributes has no model to export");
    const Analysis analysis = analyse(study, project.settings, ProgressLine().job());
    printProblems(analysis.warnings(), study->skipped);
    const ScriptReport report = exportLineModel(analysis, project, options.file, jobForScript());
    print("Wrote " + options.file.string() + ". " + report.result + '\n');
    printProblems(report.warnings, {});
}

}  // namespace

void addExportCommand(CLI::App& program) {
    const auto options = std::make_shared<ExportOptions>();
    CLI::App& command = *program.add_subcommand(
        "export", "Write one ONNX file with the preprocessing, the network, the method and the threshold inside");
    addPath(command, "--out", "FILE", options->file, "The file to write, such as line.onnx")->required();
    options->study.addTo(command);
    options->study.addPositionalProject(command);
    command.callback([options] { exportForLine(*options); });
}

}  // namespace beliefscope::app
