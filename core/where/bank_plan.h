#pragma once

#include "core/analysis/analysis.h"
#include "core/patches/patch_bank.h"

namespace beliefscope {

/// Splits the reference set, or the data if there is none. With `onlyPassing`, it takes just the pass classes.
BankPlan planBank(const Analysis& analysis, bool onlyPassing, int scale);

}  // namespace beliefscope
