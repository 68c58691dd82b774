#pragma once

#include "core/base/job.h"
#include "core/fuse/frame.h"
#include "core/study/spec.h"
#include "core/study/study.h"

namespace beliefscope {

inline constexpr std::size_t kMostFusedModels = 8;

/// What to fuse: the demo, or a study for each model. Their data and reference sets must hold the same samples.
struct PanelSpec {
    bool isDemo = false;
    std::vector<StudySpec> members;
    std::filesystem::path frameFile;

    bool operator==(const PanelSpec&) const = default;
};

/// The files of a panel as users name them.
struct PanelFiles {
    /// Models, each of which is run on `common`'s data; or saved outputs, one file for each model.
    std::vector<std::filesystem::path> members;
    /// Each is empty, or has a file for each member.
    std::vector<std::filesystem::path> classes;
    std::vector<std::filesystem::path> savedReferences;
    StudySpec common;
    std::filesystem::path frameFile;

    /// Throws UsageError.
    PanelSpec spec() const;
};

struct PanelMember {
    std::string name;
    /// Its outputs and classes. It has no labels.
    Study study;
    /// The study's row for each of the panel's samples.
    Rows rows;
    /// What its files call each of them; empty where they do not.
    std::vector<std::string> labels;
};

/// Several models' outputs for the same samples. The data comes first, and the reference set after it.
struct Panel {
    std::string title;
    std::string about;
    std::vector<PanelMember> members;
    std::size_t dataCount = 0;
    /// Those of the frame file or the demo.
    Refinements refinements;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> files;

    std::size_t size() const { return members.front().rows.size(); }
    const std::string& id(std::size_t sample) const { return members.front().study.ids[members.front().rows[sample]]; }
    const ImageSource& image(std::size_t sample) const {
        return members.front().study.images[members.front().rows[sample]];
    }
    std::vector<ModelClasses> modelClasses() const;
    /// In the data. Throws InputError where there is none.
    std::size_t sampleNamed(const std::string& name) const;
};

/// Throws InputError.
Panel openPanel(const PanelSpec& given, const Job& job = {});

}  // namespace beliefscope
