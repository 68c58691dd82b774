#pragma once

#include "core/audit/audit.h"
#include "core/project/project.h"

namespace beliefscope {

/// The first page of a report, for a reader who knows none of the methods.
struct Brief {
    struct Examples {
        std::string title;
        Rows rows;
    };

    std::string question;
    /// These three are lists of short paragraphs.
    std::vector<std::string> answer;
    std::vector<std::string> cost;
    std::vector<std::string> limits;
    std::vector<Examples> examples;
};

Brief briefOf(const Analysis& analysis, const Audit& audit, const Project& project);

}  // namespace beliefscope
