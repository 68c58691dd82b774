#pragma once

#include "core/project/project.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace beliefscope::app {

/// The flags that name a study and its method. Most commands share them.
class StudyOptions {
public:
    void addTo(CLI::App& command);
    /// Adds the flags for a command that has a --method and a --set of its own.
    void addWithoutMethod(CLI::App& command);
    /// Lets a project be named with no flag before it.
    void addPositionalProject(CLI::App& command);

    /// Returns the named project, if any, with the other flags laid over it. Throws UsageError, or InputError if the
    /// project cannot be read.
    Project project() const;
    /// Lays the method's flags and the seed over a scene that has its own data. Throws UsageError if a study is named.
    Project over(Project project) const;
    /// Returns whether the flags name a project, a demo, data or a model.
    bool namesStudy() const;
    /// Returns the values of the flags, which need not name a study.
    const StudySpec& flags() const { return flags_; }

private:
    void addOptions(CLI::App& command, std::initializer_list<const char*> keys);
    void addFiles(CLI::App& command);
    void addMethod(CLI::App& command);
    bool isGiven(const std::string& key) const;
    void layOver(Project& project) const;
    void assignSettings(Project& project) const;
    void requireCoherence(const Project& project) const;

    fs::path projectFile_;
    /// The values of the flags. Only those of the given flags are used.
    StudySpec flags_;
    std::map<std::string, const CLI::Option*> options_;  ///< by key
    std::vector<const CLI::Option*> fileOptions_;
    std::vector<fs::path> models_;
    bool trustsModel_ = false;
    bool usesCorrections_ = false;
    bool usesDraft_ = false;
    std::optional<std::string> method_;
    std::optional<std::string> rule_;
    std::optional<double> rejectShare_;
    std::vector<std::string> assignments_;
    std::vector<std::string> goals_;
    std::vector<std::string> passClasses_;
    bool isByClass_ = false;
    bool countsRepeats_ = false;
};

/// Adds --size, --mean and the other flags that say how images are prepared.
void addPreprocessingFlags(CLI::App& command, Preprocessing& steps);

}  // namespace beliefscope::app
