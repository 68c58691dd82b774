#pragma once

#include "core/study/settings.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace beliefscope::app {

/// STUDY on the command line: the flags that every command shares.
class StudyOptions {
public:
    void addTo(CLI::App& command);

    /// These two throw UsageError.
    StudySpec spec() const;
    Settings settings() const;
    double rejectShare() const { return rejectShare_; }

private:
    void addFiles(CLI::App& command);
    void addPreprocessing(CLI::App& command);
    void addMethod(CLI::App& command);

    StudySpec spec_;
    std::string method_;
    std::string rule_;
    std::vector<std::string> assignments_;
    double rejectShare_ = 0;
    std::vector<const CLI::Option*> fileOptions_;
    const CLI::Option* lossOption_ = nullptr;
};

}  // namespace beliefscope::app
