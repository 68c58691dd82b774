#pragma once

#include "core/teach/datasets.h"

namespace beliefscope {

// Each dataset spans about ten units, like the four-class example, so that one network and learning rate suit them all.
LabelledPoints drawNoisyFourClass(const DataRecipe& recipe, std::uint64_t seed);
LabelledPoints drawBlobs(const DataRecipe& recipe, std::uint64_t seed);
LabelledPoints drawMoons(const DataRecipe& recipe, std::uint64_t seed);
LabelledPoints drawCircles(const DataRecipe& recipe, std::uint64_t seed);
LabelledPoints drawSpirals(const DataRecipe& recipe, std::uint64_t seed);

}  // namespace beliefscope
