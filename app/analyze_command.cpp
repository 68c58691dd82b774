#include <iostream>

#include "app/commands.h"
#include "app/flags.h"
#include "core/study/export.h"
#include "core/study/summary.h"

namespace beliefscope::app {
namespace {

struct AnalyzeOptions {
    StudyOptions study;
    std::string folder;
    bool printsJson = false;
};

void analyze(const AnalyzeOptions& options) {
    const StudySpec spec = options.study.spec();
    const Settings settings = options.study.settings();
    const double share = options.study.rejectShare();
    if (!options.folder.empty()) prepareOutputFolder(options.folder);  // better found out before a long run than after

    const Analysis analysis = analyse(openWithProgress(spec), settings);
    printProblems(analysis.warnings(), analysis.study->skipped);
    if (!options.folder.empty()) exportResults(analysis, share, options.folder);
    std::cout << (options.printsJson ? summaryJson(analysis, share) : summaryTable(analysis, share)) << std::flush;
    if (!std::cout) throw InputError("the summary cannot be written to standard output");
}

}  // namespace

void addAnalyzeCommand(CLI::App& program) {
    const auto options = std::make_shared<AnalyzeOptions>();
    CLI::App* command = program.add_subcommand("analyze", "Print a study's figures, and write its results");
    command->add_option("--out", options->folder, "Write summary.json, samples.csv, outputs.npz and beliefs.npz here")
        ->type_name("DIR");
    command->add_flag("--json", options->printsJson, "Print the summary as JSON");
    options->study.addTo(*command);
    command->callback([options] { analyze(*options); });
}

}  // namespace beliefscope::app
