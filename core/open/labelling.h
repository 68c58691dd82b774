#pragma once

#include "core/open/plan.h"

namespace beliefscope {

/// The class that one folder or label name was mapped to.
struct LabelMatch {
    std::string name;
    std::size_t samples = 0;
    int label = kUnlabelled;
};

struct Labelling {
    /// They are sorted by name.
    std::vector<LabelMatch> matches;
    /// True if the classes were numbered from names whose text order and numeric order differ.
    bool dependsOnOrder = false;
};

/// Settles `plan.classes` for a model of `classCount` classes, and gives every sample of every set a label. With a
/// count of 0 there is no model, and the classes are whatever the labels name.
///
/// Names come from the class file, else from saved outputs, else from the model's card, else from the folders or
/// labels themselves. What is assumed is added to the plan's warnings.
Labelling labelSets(StudyPlan& plan, int classCount, const StudySpec& spec);

}  // namespace beliefscope
