#pragma once

#include "core/project/project.h"

namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace beliefscope::app {

/// STUDY on the command line: the flags that every command shares.
class StudyOptions {
public:
    void addTo(CLI::App& command);
    /// For a command that has a --method and a --set of its own.
    void addWithoutMethod(CLI::App& command);
    /// Lets a project be named with no flag before it.
    void addPositionalProject(CLI::App& command);

    /// The project that is named, if any, with the other flags laid over it. Throws UsageError, and InputError for a
    /// project that cannot be read.
    Project project() const;
    /// For a scene that has its own data: only the method's flags and the seed. Throws UsageError for a named study.
    Project over(Project project) const;
    /// Whether a project, a demo, data or a model is named.
    bool namesStudy() const;
    /// What the flags say, though they name no study.
    Project flagsAlone() const;

private:
    using Edit = std::function<void(Project&)>;

    /// `read` checks the flag's text at once, and returns what to do to the project.
    CLI::Option* add(CLI::App& command, const std::string& name, const std::string& typeName, const std::string& help,
                     const std::function<Edit(const std::string&)>& read);
    template <class Value>
    CLI::Option* addField(CLI::App& command, const std::string& name, const std::string& typeName,
                          const std::string& help, Value StudySpec::*field,
                          std::function<Value(const std::string&)> parse);

    void addFiles(CLI::App& command);
    void addTables(CLI::App& command);
    void addMethod(CLI::App& command);
    void addSampling(CLI::App& command);
    void addRunning(CLI::App& command);
    void assignSettings(Project& project) const;
    void requireCoherence(const Project& project) const;

    std::filesystem::path projectFile_;
    std::string demo_;
    std::vector<Edit> edits_;
    Preprocessing preprocessing_;
    std::vector<std::filesystem::path> outOfDomain_;
    std::vector<std::filesystem::path> models_;
    std::filesystem::path fitFile_;
    std::vector<std::string> assignments_;
    std::vector<std::string> goals_;
    std::vector<const CLI::Option*> fileOptions_;
    const CLI::Option* lossOption_ = nullptr;
};

/// --size, --mean and the rest.
void addPreprocessingFlags(CLI::App& command, Preprocessing& steps);

}  // namespace beliefscope::app
