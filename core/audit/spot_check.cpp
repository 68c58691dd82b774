#include "core/audit/spot_check.h"

#include <fmt/core.h>

#include "core/io/hash.h"

namespace beliefscope {

Rows spotCheckOrder(const Study& study) {
    auto keyed = collect<std::pair<std::uint64_t, std::size_t>>(study.data().rows(), [&](std::size_t row) {
        // The checksums of similar names are related, so they go through the finaliser of SplitMix64.
        std::uint64_t hash = checksum(study.keyOf(row)) + (study.seed + 1) * 0x9e3779b97f4a7c15;
        hash = (hash ^ (hash >> 30)) * 0xbf58476d1ce4e5b9;
        hash = (hash ^ (hash >> 27)) * 0x94d049bb133111eb;
        return std::pair(hash ^ (hash >> 31), row);
    });
    std::ranges::sort(keyed);
    return collect<std::size_t>(keyed, [](const auto& entry) { return entry.second; });
}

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
        if (mark == marks.end() || mark->second.correctedLabel.empty()) return {check.right, row};
        check.right.add(mark->second.correctedLabel == analysis.study->classes()[analysis.topClass(row)]);
    }
    return check;
}

}  // namespace beliefscope
