#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

using Analyses = std::vector<std::shared_ptr<const Analysis>>;

struct LeftOut {
    const Method* method = nullptr;
    std::string reason;
    /// It could run, but was not asked to.
    bool isSlow = false;
};

/// Every method that can run, under one rule and goal.
struct Comparison {
    /// In the catalogue's order. Those of score methods, but for the current one, have let go of their softmax.
    Analyses analyses;
    std::vector<LeftOut> leftOut;
};

/// Whether methods that run the network again take part. The current one always does.
enum class Effort { Quick, All };

/// It reuses what it can of `previous`.
Comparison compareMethods(const std::shared_ptr<const Analysis>& current, Effort effort, const Job& job = {},
                          const Analyses& previous = {});

}  // namespace beliefscope
