#include "core/audit/spot_check.h"

#include <fmt/core.h>

namespace beliefscope {

std::string SpotCheck::text() const {
    if (right.trials == 0) return {};
    const Interval range = interval();
    return fmt::format(
        "In a spot check, the model is right on {} of {} random samples: {:.0f}% (95% interval {:.0f} to {:.0f}%).",
        right.events, right.trials, 100 * right.share(), 100 * range.low, 100 * range.high);
}

SpotCheck spotCheckOf(const Analysis& analysis, const Rows& order, const RowMarks& marks) {
    SpotCheck check;
    for (const std::size_t row : order) {
        const auto mark = marks.find(row);
        if (analysis.study->isTraining(row)) continue;
        if (mark == marks.end() || !mark->second.hasLabel()) return {check.right, row};
        const Words& names = mark->second.label.names;
        check.right.add(std::ranges::count(names, analysis.study->classes()[analysis.topClass(row)]) > 0);
    }
    return check;
}

}  // namespace beliefscope
