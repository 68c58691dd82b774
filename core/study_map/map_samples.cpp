#include "core/study_map/map_samples.h"

#include "core/base/statistics.h"
#include "core/belief/class_set.h"
#include "core/map/plane.h"

namespace beliefscope {
namespace {

constexpr std::size_t kLeastRows = 40;

/// How far the best of `classes` lies below the top logit.
float shortfall(const Study& study, std::size_t row, const std::vector<int>& classes) {
    if (contains(classes, study.label(row)) || study.setOf(row).role == Role::Added) return 0;
    const auto logits = study.outputs().logits.row(row);
    float best = logits[classes.front()];
    for (const int k : classes) best = std::max(best, logits[k]);
    return logits[argmax(logits)] - best;
}

}  // namespace

Rows rowsOfClasses(const Study& study, const std::vector<int>& classes) {
    Rows rows = study.rows();
    if (classes.empty() || !study.hasLogits() || rows.size() <= kLeastRows) return rows;
    const auto shortfalls = collect<float>(rows, [&](std::size_t row) { return shortfall(study, row, classes); });
    std::vector<float> ranked = shortfalls;
    std::nth_element(ranked.begin(), ranked.begin() + kLeastRows - 1, ranked.end());
    std::erase_if(rows, [&](std::size_t row) { return shortfalls[row] > ranked[kLeastRows - 1]; });
    return rows;
}

MapSplit splitForMap(const Study& study, const Rows& rows) {
    Rows known = rows;
    std::erase_if(known, [&](std::size_t row) {
        return study.setOf(row).role == Role::Added || study.label(row) == kOutOfDomain;
    });
    if (known.empty()) return {rows, {}};
    known = shuffled(std::move(known), study.seed);
    const auto cut = known.end() - std::ssize(known) / 5;
    return {{known.begin(), cut}, {cut, known.end()}};
}

std::vector<float> classMean(const Study& study, const Rows& rows, int classIndex) {
    Rows members = rows;
    std::erase_if(members, [&](std::size_t row) { return study.classOf(row) != classIndex; });
    if (members.empty() && !study.hasLogits()) members = {rows.front()};
    if (members.empty()) {
        const SharedMatrix& logits = study.outputs().logits;
        members = {*std::ranges::max_element(
            rows, [&](std::size_t a, std::size_t b) { return logits(a, classIndex) < logits(b, classIndex); })};
    }
    const SharedMatrix& values = mappedValues(study.outputs());
    std::vector<float> mean(values.columns());
    for (const std::size_t row : members) {
        for (std::size_t j = 0; j < mean.size(); ++j) mean[j] += values(row, j) / static_cast<float>(members.size());
    }
    return mean;
}

}  // namespace beliefscope
