#pragma once

#include "core/base/parameters.h"
#include "core/study/spec.h"

namespace beliefscope {

/// What to fuse: the demo, or a study for each model. Their data and reference sets must hold the same samples.
struct PanelSpec {
    bool isDemo = false;
    std::vector<StudySpec> members;
    fs::path frameFile;

    bool operator==(const PanelSpec&) const = default;
};

/// The user's statement of which fine classes one class is made of. Names are compared without regard to case.
struct Refinement {
    /// If it is empty, the statement is about every model that has the class.
    std::string model;
    std::string className;
    /// Any of them may be refined in turn. "anything else" makes the class its model's catch-all.
    std::vector<std::string> fine;

    bool operator==(const Refinement&) const = default;
};
using Refinements = std::vector<Refinement>;

struct FusionSettings {
    Refinements refinements;
    ParameterValues parameters;

    bool operator==(const FusionSettings&) const = default;
};

const std::vector<Parameter>& fusionParameters();
/// Returns whether every model's masses must come from its softmax.
bool forcesSoftmax(const ParameterValues& parameters);
double discountIn(const ParameterValues& parameters);

/// Returns a panel with a member for each of a study's models. It has only one member unless they are an ensemble.
PanelSpec panelOf(const StudySpec& study);

}  // namespace beliefscope
