#pragma once

#include "app/study_options.h"
#include "core/study/study.h"

namespace beliefscope::app {

// Each adds its flags and what it does when it is chosen. Errors leave as exceptions.
void addAnalyzeCommand(CLI::App& program);
void addRenderCommand(CLI::App& program);
void addImportCommand(CLI::App& program);
/// What the program does when no command is named. It is added last.
void addWindowCommand(CLI::App& program);

/// Opens a study for a command, with progress on standard error where that is a terminal.
std::shared_ptr<const Study> openWithProgress(StudySpec spec);

/// To standard error.
void printProblems(const std::vector<std::string>& warnings, const std::vector<SkippedSample>& skipped);

}  // namespace beliefscope::app
