#pragma once

#include "core/audit/model_difference.h"
#include "core/workbench/comparison_text.h"

namespace beliefscope {

/// Returns a row for all classes together, and then one for each of `classesByChange`.
TextGrid classGrid(const ModelDifference& difference);

// These return the output of the `diff` command. docs/checking.md describes the JSON.
std::string differenceTable(const ModelDifference& difference);
std::string differenceJson(const ModelDifference& difference);

}  // namespace beliefscope
