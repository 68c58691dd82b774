#pragma once

#include "core/run/assembly.h"
#include "core/study/settings.h"

namespace beliefscope {

/// A study that ships with the program and opens offline.
struct Demo {
    std::string name;
    std::string title;
    std::string description;
    /// The method that it opens with.
    std::string method;
    /// True if it trains its network with the spec's loss as it opens.
    bool trains = false;
    /// True if only a lesson leads to it, and the start page does not offer it.
    bool isForLesson = false;
    std::function<Study(const StudySpec&, const Job&, const PartialStudyHandler&)> open;
};

const std::vector<Demo>& demoCatalogue();
const Demo& findDemo(std::string_view name);

/// Returns the fashion demo's model and images: the reference set, the test set, bags and sandals.
StudyPlan planOfFashion();

/// The settings that a study opens with: the demo's own, or the defaults.
Settings initialSettings(const StudySpec& spec);

}  // namespace beliefscope
