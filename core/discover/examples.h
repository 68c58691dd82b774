#pragma once

#include "core/discover/collection.h"

namespace beliefscope {

/// Points to cluster that ship with the program, and settings that suit them.
struct ClusterExample {
    std::string name;
    std::string title;
    ClusterSettings settings;
    std::function<Collection()> open;
};

const std::vector<ClusterExample>& clusterExamples();

}  // namespace beliefscope
