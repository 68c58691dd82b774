#include "core/run/runner.h"

namespace beliefscope {

void Runner::addWarnings(std::vector<std::string>& warnings) const {
    const auto add = [&](const std::string& warning) {
        if (!warning.empty() && std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    };
    for (const LiveModel& model : models) add(model.network()->whyOnCpu());
    if (const std::string failure = accelerator ? accelerator->failure() : ""; !failure.empty())
        add("Maps and PCBS are computed on the CPU, because the GPU failed (" + failure + ").");
}

}  // namespace beliefscope
