#pragma once

#include "core/analysis/filter.h"
#include "core/study/spec.h"

namespace beliefscope {

inline constexpr const char* kProjectEnding = ".beliefscope";

/// Where the user was.
struct SavedView {
    std::string tab;
    std::optional<Filter> filter;
    /// Keys of samples.
    std::string selected;
    std::string pinned;

    bool operator==(const SavedView&) const = default;
};

/// A study with all that the user has made of it. docs/projects.md describes its file.
struct Project {
    /// Empty until it is saved.
    std::filesystem::path file;
    StudySpec spec;
    Settings settings;
    double rejectShare = 0;
    Marks marks;
    SavedView view;
    /// Where its file was when it was last saved.
    std::filesystem::path savedAs;
    /// Its files or settings are no longer those that were saved.
    bool isChanged = false;
};

/// Returns whether leaving the project would lose changes other than marks. For a project with no file, only choices
/// that took some work count, such as a goal or an ensemble.
bool hasUnsavedWork(const Project& project);

/// A path that is not found beside the project is sought where it was when the project was saved. The spec's trust is
/// Ask. Throws InputError.
Project readProject(const std::filesystem::path& file);

/// Atomic. Paths are written relative to `file`.
void writeProject(const std::filesystem::path& file, const Project& project);

}  // namespace beliefscope
