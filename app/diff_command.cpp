#include "app/commands.h"
#include "app/flags.h"
#include "core/base/files.h"
#include "core/workbench/difference_text.h"

namespace beliefscope::app {
namespace {

struct DiffOptions {
    StudyOptions study;
    fs::path against;
    bool printsJson = false;
};

void diff(const DiffOptions& options) {
    const Project project = options.study.project();
    // A wrong name should fail before a long run, not after it.
    if (!isThere(options.against)) throw InputError(options.against, "there is no such file");
    const auto study = openWithProgress(project);
    printProblems(study->warnings, study->skipped);
    SecondModel second = openSecondModel(*study, project.spec, options.against, ProgressLine().job());
    printProblems(second.warnings, {});
    const ModelDifference difference = differenceOf(study, std::move(second));
    print(options.printsJson ? differenceJson(difference) : differenceTable(difference));
}

}  // namespace

void addDiffCommand(CLI::App& program) {
    const auto options = std::make_shared<DiffOptions>();
    CLI::App& command = *program.add_subcommand("diff", "Print what a second model fixes and breaks, class by class");
    addPath(command, "--against", "FILE", options->against, "The second model, or its saved outputs for the data")
        ->required();
    command.add_flag("--json", options->printsJson, "Print the figures as JSON");
    options->study.addTo(command);
    options->study.addPositionalProject(command);
    command.callback([options] { diff(*options); });
}

}  // namespace beliefscope::app
