#pragma once

#include "core/analysis/analysis.h"

namespace beliefscope {

using Analyses = std::vector<std::shared_ptr<const Analysis>>;

struct LeftOut {
    const Method* method = nullptr;
    std::string reason;
    /// Whether the method could have run, and was skipped only because it is slow.
    bool isSlow = false;
};

/// The analyses of all methods that can run, under one rule and goal.
struct Comparison {
    /// The analyses in the catalogue's order. To save memory, score methods other than the current one have their
    /// beliefs (the softmax) removed.
    Analyses analyses;
    std::vector<LeftOut> leftOut;
};

/// Whether to include the methods that run the network again. The current method is always included.
enum class Effort { Quick, All };

/// Analyses the study with each method. It reuses the results in `previous` that still apply.
Comparison compareMethods(const std::shared_ptr<const Analysis>& current, Effort effort, const Job& job = {},
                          const Analyses& previous = {});

}  // namespace beliefscope
