#include <unistd.h>

#include <csignal>
#include <iostream>

#include "app/commands.h"
#include "core/label/labelled_study.h"
#include "core/project/drafts.h"
#include "core/run/open_study.h"

namespace beliefscope::app {

void ProgressLine::show(const Progress& progress) const {
    static const bool isTerminal = ::isatty(STDERR_FILENO) != 0;
    if (!isTerminal) return;
    const std::string count = ": " + std::to_string(progress.done) + " of " + std::to_string(progress.total);
    std::cerr << "\r\033[K" + progress.stage + (progress.total > 0 ? count : "");
}

Job jobForScript() {
    // Python runs in a process group of its own, which Ctrl+C does not reach.
    static std::stop_source stop;
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) std::signal(signal, [](int /*signal*/) { stop.request_stop(); });
    return {stop.get_token(), [](const Progress& progress) {
                std::cerr << progress.stage;
                if (progress.done > 0) std::cerr << ": " << progress.done << " of " << progress.total;
                std::cerr << '\n';
            }};
}

void print(const std::string& text) {
    if (!(std::cout << text << std::flush)) throw InputError("the summary cannot be written to standard output");
}

std::shared_ptr<const Study> openWithProgress(const Project& project) {
    StudySpec spec = project.spec;
    if (spec.trust == Trust::Ask) {
        spec.trust = Trust::Withheld;  // a command cannot ask the user
        if (const auto missing = missingFiles(spec); !missing.empty())
            throw InputError(missing.front(),
                             "the project's file has moved. Name its new place with a flag such as --data, or open the "
                             "project in the window");
    }
    const auto opened = std::make_shared<const Study>(openStudy(spec, ProgressLine().job()));
    const bool usesMarks = !project.showsGivenLabels || opened->needsLabels();
    return learnFrom(usesMarks ? project.marks : Marks(), opened, ProgressLine().job());
}

void printProblems(const std::vector<std::string>& warnings, const std::vector<SkippedSample>& skipped) {
    constexpr std::size_t kMostListed = 20;
    for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
    for (std::size_t i = 0; i < std::min(skipped.size(), kMostListed); ++i)
        std::cerr << "skipped " << skipped[i].reason << '\n';
    if (skipped.size() > kMostListed)
        std::cerr << "skipped " << skipped.size() - kMostListed << " more; analyze --json lists them all\n";
}

}  // namespace beliefscope::app
