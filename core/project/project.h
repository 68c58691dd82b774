#pragma once

#include "core/analysis/filter.h"
#include "core/cluster/clustering.h"
#include "core/study/fusion_spec.h"

namespace beliefscope {

inline constexpr const char* kProjectEnding = ".beliefscope";

/// What the window was showing.
struct SavedView {
    /// The id of a page.
    std::string tab;
    std::optional<Filter> filter;
    /// The keys of the selected and the pinned sample.
    std::string selected;
    std::string pinned;

    bool operator==(const SavedView&) const = default;
};

/// The models that the user fused on the study's samples, and how.
struct SavedFusion {
    PanelSpec spec;
    FusionSettings settings;

    bool operator==(const SavedFusion&) const = default;
};

/// How the user clustered the study's samples.
struct SavedClusters {
    /// A link between two samples, named by their ids so that it survives a change of files.
    struct NamedLink {
        std::string first;
        std::string second;
        bool isMust = true;

        bool operator==(const NamedLink&) const = default;
    };

    /// If true, only the samples that are called unknown or are rejected were clustered.
    bool isOfUnknown = false;
    /// Its own list of links is empty.
    ClusterSettings settings;
    std::vector<NamedLink> links;

    bool operator==(const SavedClusters&) const = default;
};

/// A study with all that the user has made of it. docs/projects.md describes its file.
struct Project {
    /// It is empty until the project is saved.
    fs::path file;
    StudySpec spec;
    Settings settings;
    double rejectShare = 0;
    Marks marks;
    SavedView view;
    std::optional<SavedFusion> fusion;
    std::optional<SavedClusters> clusters;
    /// The second model, or its saved outputs, that the study's model was last compared with.
    fs::path against;
    /// The path that its file had when it was last saved.
    fs::path savedAs;
    /// True if anything but its marks and its view has changed since it was saved.
    bool isChanged = false;
    /// The accuracy that the user wants of a head. The learning curve says what it still needs.
    double accuracyGoal = 0.95;
    /// If true, the marks change no label and no class. It is not saved.
    bool showsGivenLabels = false;
};

/// Returns whether leaving the project would lose changes other than marks. For a project with no file, only choices
/// that took some work count, such as a goal or an ensemble.
bool hasUnsavedWork(const Project& project);

/// Reads a project, whose trust is then Ask. If only the project file was moved, its other files are still looked for
/// in their old folder. Throws InputError.
Project readProject(const fs::path& file);

/// Replaces the file atomically. Paths are written relative to it.
void writeProject(const fs::path& file, Project project);

}  // namespace beliefscope
