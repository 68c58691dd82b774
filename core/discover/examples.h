#pragma once

#include "core/discover/collection.h"

namespace beliefscope {

/// A set of points that ships with the program, with settings that suit it.
struct ClusterExample {
    std::string name;
    std::string title;
    ClusterSettings settings;
    std::function<Collection()> open;
};

const std::vector<ClusterExample>& clusterExamples();

}  // namespace beliefscope
