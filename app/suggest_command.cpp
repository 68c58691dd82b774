#include <CLI/CLI.hpp>

#include "app/commands.h"
#include "app/flags.h"
#include "app/study_options.h"
#include "core/export/summary.h"
#include "core/label/random_draw.h"

namespace beliefscope::app {
namespace {

struct SuggestOptions {
    StudyOptions study;
    std::size_t count = 12;
    bool printsJson = false;
};

std::string listOf(const Study& study, const Suggestion& suggestion) {
    if (suggestion.telling.empty()) return "Every sample has a label.\n";
    std::string list = "These would teach the head most:\n";
    for (const std::size_t row : suggestion.telling) list.append(study.id(row)).append("\n");
    if (!suggestion.random.empty()) list += "\nThese are drawn at random, to calibrate and measure it:\n";
    for (const std::size_t row : suggestion.random) list.append(study.id(row)).append("\n");
    return list;
}

void printSuggestion(const SuggestOptions& options) {
    Project project = options.study.project();
    project.showsGivenLabels = false;
    const auto study = openWithProgress(project);
    printProblems(study->warnings, study->skipped);
    Suggestion suggestion = suggest(*study, marksByRow(project.marks, *study), options.count, (options.count + 1) / 2,
                                    ProgressLine().job());
    std::erase_if(suggestion.random, [&](std::size_t row) { return hasAnyLabel(*study, row); });
    print(options.printsJson ? suggestionJson(*study, suggestion) : listOf(*study, suggestion));
}

}  // namespace

void addSuggestCommand(CLI::App& program) {
    const auto options = std::make_shared<SuggestOptions>();
    CLI::App& command = *program.add_subcommand("suggest", "Print the samples to label next");
    addFlag(command, "--count", "N", "How many; 12 by default. Half as many random ones are listed too",
            [options](Text text) {
                options->count = static_cast<std::size_t>(
                    parseValue({.name = "it", .minimum = 1, .maximum = 1e6, .decimals = 0}, text));
            });
    command.add_flag("--json", options->printsJson, "Print ids and random_ids as JSON");
    options->study.addTo(command);
    options->study.addPositionalProject(command);
    command.callback([options] { printSuggestion(*options); });
}

}  // namespace beliefscope::app
