#pragma once

#include "app/study_options.h"
#include "core/project/project.h"

namespace beliefscope::app {

// Each of these adds a subcommand with its flags. A command reports errors by throwing.
void addAnalyzeCommand(CLI::App& program);
void addRenderCommand(CLI::App& program);
void addCompareCommand(CLI::App& program);
void addReportCommand(CLI::App& program);
void addDiffCommand(CLI::App& program);
void addSuggestCommand(CLI::App& program);
void addTrainCommand(CLI::App& program);
void addFuseCommand(CLI::App& program);
void addClusterCommand(CLI::App& program);
void addImportCommand(CLI::App& program);
void addExportCommand(CLI::App& program);
void addListCommand(CLI::App& program);
void addDoctorCommand(CLI::App& program);
/// Adds the window, which opens when no command is named. Call it last.
void addWindowCommand(CLI::App& program);

/// A line of progress on standard error. It is shown only in a terminal, and is wiped at the end.
class ProgressLine {
public:
    ~ProgressLine() { wipe(); }
    void wipe() const { show({}); }
    Job job() const {
        return {.onProgress = [this](const Progress& progress) { show(progress); }};
    }

private:
    void show(const Progress& progress) const;
};

/// Returns a job for work that runs Python. It prints each stage on a line of its own, and stops on Ctrl+C.
Job jobForScript();

/// Prints to standard output. Throws InputError if that fails.
void print(const std::string& text);

/// Opens a study for a command, and shows the progress in a terminal. The user's labels count unless the project shows
/// the given ones. With a backbone they always count, since they make the model.
std::shared_ptr<const Study> openWithProgress(const Project& project);

/// Prints warnings and skipped samples to standard error.
void printProblems(const std::vector<std::string>& warnings, const std::vector<SkippedSample>& skipped);

}  // namespace beliefscope::app
