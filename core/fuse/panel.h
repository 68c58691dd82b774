#pragma once

#include "core/base/job.h"
#include "core/fuse/frame.h"
#include "core/study/study.h"

namespace beliefscope {

inline constexpr std::size_t kMostFusedModels = 8;

/// The files of a panel as the user gives them.
struct PanelFiles {
    /// Either models, which are all run on `common`'s data, or files of saved outputs.
    std::vector<fs::path> members;
    /// Each of these lists is empty or has a file for each member.
    std::vector<fs::path> classes;
    std::vector<fs::path> savedReferences;
    StudySpec common;
    fs::path frameFile;

    /// Throws UsageError.
    PanelSpec spec() const;
};

/// Several models' outputs for the same samples, and what is needed to put their classes in one frame.
struct Panel {
    /// Its rows are the data followed by the reference set. Each model has its own classes, and no sample has a label.
    Study study;
    /// For each model, the name that its files give each sample's class. A name is empty if they give none.
    std::vector<std::vector<std::string>> labelNames;
    /// The refinements that the frame file or the demo gives.
    Refinements refinements;
    /// The files that were read, which no export may replace.
    std::vector<fs::path> files;

    std::size_t size() const { return study.size(); }
    std::size_t dataCount() const { return study.data().size(); }
    const std::vector<ModelOutputs>& models() const { return study.models; }
    std::vector<ModelClasses> modelClasses() const;
    /// Finds a sample of the data. Throws InputError if there is none.
    std::size_t sampleNamed(const std::string& name) const;
};

/// Class names by model file, for models whose own files do not name their classes.
using KnownClasses = std::map<fs::path, std::vector<std::string>>;

/// Runs or reads each member. Throws InputError.
Panel openPanel(const PanelSpec& given, const Job& job = {}, const KnownClasses& known = {});

/// Returns the study's row for each sample of the panel's data, matched by id. It is empty if any is missing.
Rows rowsInStudy(const Panel& panel, const Study& study);

}  // namespace beliefscope
