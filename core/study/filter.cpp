#include "core/study/filter.h"

namespace beliefscope {
namespace {

bool matchesBesideGroup(const Analysis& analysis, const Filter& filter, std::size_t row) {
    const Study& study = *analysis.study;
    if (filter.classIndex && *filter.classIndex != (study.labels[row] >= 0 ? study.labels[row] : study.topClass(row))) {
        return false;
    }
    return !filter.decided || filter.decided->matches(analysis.decisions.set(row));
}

}  // namespace

Group groupOf(Verdict verdict) {
    switch (verdict) {
        case Verdict::Sure: return Group::Sure;
        case Verdict::OneOfSeveral: return Group::OneOfSeveral;
        case Verdict::Anything: return Group::Anything;
        case Verdict::Unknown: break;
    }
    return Group::Unknown;
}

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject) {
    const Study& study = *analysis.study;
    const std::size_t begin = filter.set ? study.sets.at(*filter.set).begin : study.data().begin;
    const std::size_t end = filter.set ? study.sets.at(*filter.set).end : study.size();

    Filtered result;
    for (std::size_t i = 0; i < study.size(); ++i) {
        const std::size_t row = filter.order == Order::ByName ? i : analysis.byDoubt[i];
        if (row < begin || row >= end || !matchesBesideGroup(analysis, filter, row)) continue;
        const auto join = [&](Group group) {
            ++result.counts[static_cast<std::size_t>(group)];
            if (group == filter.group) result.rows.push_back(row);
        };
        join(Group::All);
        join(groupOf(analysis.verdict(row)));
        if (analysis.isWrong(row)) join(Group::Wrong);
        if (reject.rejects(analysis.decisions.uncertainty()[row])) join(Group::Rejected);
    }
    if (filter.order == Order::LeastDoubtful) std::reverse(result.rows.begin(), result.rows.end());
    return result;
}

}  // namespace beliefscope
