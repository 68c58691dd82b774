#include "app/application.h"
#include "app/commands.h"
#include "app/flags.h"
#include "core/base/files.h"
#include "core/workbench/comparison_text.h"
#include "ui/evaluate/report.h"
#include "ui/style/theme.h"

namespace beliefscope::app {
namespace {

struct CompareOptions {
    StudyOptions study;
    bool isQuick = false;
    bool printsJson = false;
    fs::path file;

    Effort effort() const { return isQuick ? Effort::Quick : Effort::All; }
};

std::shared_ptr<const Analysis> analyseWithProgress(const Project& project, const Job& job) {
    const auto study = openWithProgress(project);
    if (!study->hasOutputs())
        throw InputError(project.spec.data, "a table of attributes has no beliefs without a model");
    auto analysis = std::make_shared<const Analysis>(analyse(study, project.settings, job));
    printProblems(analysis->warnings(), study->skipped);
    return analysis;
}

void compare(const CompareOptions& options) {
    const Project project = options.study.project();
    ProgressLine line;
    const Comparison comparison =
        compareMethods(analyseWithProgress(project, line.job()), options.effort(), line.job());
    const Ranking ranking(comparison.analyses, line.job());
    line.wipe();
    print(options.printsJson ? comparisonJson(ranking, comparison.leftOut, project.rejectShare)
                             : comparisonTable(ranking, comparison.leftOut));
}

void report(const CompareOptions& options) {
    const Project project = options.study.project();
    requireNoSource(options.file, project.spec);
    makeFolder(fs::absolute(options.file).parent_path());
    ProgressLine line;
    const auto analysis = analyseWithProgress(project, line.job());
    const auto application = startQtWithoutDisplay();
    ui::applyTheme(ui::ThemeMode::Light);
    writeFile(options.file, ui::reportHtml(ui::gatherReport(project, analysis, options.effort(), line.job())));
}

void addShared(CLI::App& command, CompareOptions& options) {
    command.add_flag("--quick", options.isQuick, "Leave out the methods that run the network again");
    options.study.addTo(command);
}

}  // namespace

void addCompareCommand(CLI::App& program) {
    const auto options = std::make_shared<CompareOptions>();
    CLI::App& command =
        *program.add_subcommand("compare", "Print a table of all methods that can run, and which is best");
    command.add_flag("--json", options->printsJson, "Print a summary for each method as JSON");
    addShared(command, *options);
    command.callback([options] { compare(*options); });
}

void addReportCommand(CLI::App& program) {
    const auto options = std::make_shared<CompareOptions>();
    CLI::App& command = *program.add_subcommand(
        "report", "Write the comparison, its figures and the most uncertain images as one page");
    addPath(command, "--out", "FILE", options->file, "The HTML file to write")->required();
    addShared(command, *options);
    command.callback([options] { report(*options); });
}

}  // namespace beliefscope::app
