#pragma once

#include <variant>

#include "core/study/spec.h"

namespace beliefscope {

/// One option of a StudySpec. The flags, the project file and the Open dialog all read these declarations. An option's
/// default is its member's initial value in StudySpec.
struct StudyOption {
    /// Its name in a project file.
    std::string key;
    /// Points to its member of the spec.
    std::variant<fs::path*, std::vector<fs::path>*, std::string*, std::vector<std::string>*, bool*, int*,
                 std::uint64_t*, double*, Device*, Loss*, NameOrder*, std::optional<TableKind>*>
        value;
    /// It is empty if there is no flag. A switch whose flag starts with "--no-" turns the option off.
    std::string flag;
    /// What stands for the value in the usage text, such as "FILE".
    std::string typeName;
    /// Its label in the window.
    std::string title;
    std::string help;
    /// Options that are about this computer are not saved in a project.
    bool isSaved = true;

    /// Sets the value from a flag's text, or adds the text to a list. Throws UsageError.
    void assign(const std::string& text) const;
    /// Takes the value of the same option of another spec.
    void copyFrom(const StudyOption& other) const;
};

std::vector<StudyOption> optionsOf(StudySpec& spec);
StudyOption optionOf(StudySpec& spec, std::string_view key);

/// Returns every path that the spec gives.
std::vector<fs::path*> pathsOf(StudySpec& spec);
/// Throws InputError if writing `file` would replace a file that the spec reads.
void requireNoSource(const fs::path& file, StudySpec spec);
/// Throws UsageError for an empty path.
fs::path pathFrom(const std::string& text);
/// Reads a number from 0 to 1. Throws UsageError for anything else.
double parseShare(const std::string& text);

}  // namespace beliefscope
