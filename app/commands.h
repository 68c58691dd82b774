#pragma once

#include "app/study_options.h"
#include "core/study/study.h"

namespace beliefscope::app {

// Each adds its flags and what it does when it is chosen. Errors leave as exceptions.
void addAnalyzeCommand(CLI::App& program);
void addRenderCommand(CLI::App& program);
void addCompareCommand(CLI::App& program);
void addReportCommand(CLI::App& program);
void addTrainCommand(CLI::App& program);
void addFuseCommand(CLI::App& program);
void addClusterCommand(CLI::App& program);
void addImportCommand(CLI::App& program);
/// What the program does when no command is named. It is added last.
void addWindowCommand(CLI::App& program);

/// One line of standard error that is written over, where that is a terminal, and wiped at the end.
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

/// To standard output. Throws InputError where it cannot be written.
void print(const std::string& text);

/// Opens a study for a command, with progress on standard error where that is a terminal.
std::shared_ptr<const Study> openWithProgress(StudySpec spec);

/// To standard error.
void printProblems(const std::vector<std::string>& warnings, const std::vector<SkippedSample>& skipped);

}  // namespace beliefscope::app
