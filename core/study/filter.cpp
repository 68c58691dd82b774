#include "core/study/filter.h"

#include <utility>

#include "core/base/text.h"
#include "core/data/text_file.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostClassesInConfusion = 5;
constexpr std::size_t kMostConfusions = 12;

/// The parts of a filter that are about the samples, whatever was decided for them.
class SampleTest {
public:
    SampleTest(const Analysis& analysis, const Filter& filter, const RowMarks& marks)
        : study_(*analysis.study),
          classOfRow_(analysis.classOfRow),
          filter_(filter),
          marks_(marks),
          search_(folded(trimmed(filter.search))) {
        for (const std::string& name : study_.classes) isClassFound_.push_back(isFoundIn(name));
        for (const Category& category : study_.categories) {
            const auto wanted = filter.categories.find(category.name());
            if (wanted == filter.categories.end()) continue;
            const auto& values = category.values();
            categories_.emplace_back(&category,
                                     std::find(values.begin(), values.end(), wanted->second) - values.begin());
        }
    }

    bool passes(std::size_t row) const {
        if (filter_.classIndex && *filter_.classIndex != classOfRow_[row]) return false;
        if (!search_.empty() && !isFoundIn(study_.ids[row]) && !isClassFound_[classOfRow_[row]] && !isFoundInTags(row))
            return false;
        if (filter_.lasso && !std::binary_search(filter_.lasso->begin(), filter_.lasso->end(), row)) return false;
        if (filter_.tag && !hasTag(row)) return false;
        return std::all_of(categories_.begin(), categories_.end(),
                           [&](const auto& wanted) { return wanted.first->indexAt(row) == wanted.second; });
    }

private:
    bool isFoundIn(const std::string& name) const { return folded(name).find(search_) != std::string::npos; }

    bool isFoundInTags(std::size_t row) const {
        const auto mark = marks_.find(row);
        return mark != marks_.end() && std::any_of(mark->second.tags.begin(), mark->second.tags.end(),
                                                   [this](const std::string& tag) { return isFoundIn(tag); });
    }

    bool hasTag(std::size_t row) const {
        const auto mark = marks_.find(row);
        return mark != marks_.end() && (filter_.tag->empty() || mark->second.tags.contains(*filter_.tag));
    }

    const Study& study_;
    const std::vector<int>& classOfRow_;
    const Filter& filter_;
    const RowMarks& marks_;
    std::string search_;
    std::vector<bool> isClassFound_;
    std::vector<std::pair<const Category*, int>> categories_;
};

std::vector<Confusion> commonest(const std::map<ClassSet, std::size_t>& counts) {
    std::vector<Confusion> confusions;
    confusions.reserve(counts.size());
    for (const auto& [classes, samples] : counts) confusions.push_back({classes, samples});
    std::stable_sort(confusions.begin(), confusions.end(),
                     [](const auto& a, const auto& b) { return a.samples > b.samples; });
    confusions.resize(std::min(confusions.size(), kMostConfusions));
    return confusions;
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

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject, const RowMarks& marks) {
    const Study& study = *analysis.study;
    const std::size_t begin = filter.set ? study.sets.at(*filter.set).begin : study.data().begin;
    const std::size_t end = filter.set ? study.sets.at(*filter.set).end : study.size();
    const SampleTest test(analysis, filter, marks);

    Filtered result;
    std::map<ClassSet, std::size_t> confusions;
    for (std::size_t i = 0; i < study.size(); ++i) {
        const std::size_t row = filter.order == Order::ByName ? i : analysis.byDoubt[i];
        if (row < begin || row >= end || !test.passes(row)) continue;
        const auto decided = analysis.decisions.set(row);
        if (analysis.isLabelError[row]) ++result.labelErrors;
        if (analysis.verdict(row) == Verdict::OneOfSeveral && decided.size() <= kMostClassesInConfusion)
            ++confusions[ClassSet(decided)];
        if (filter.decided && !filter.decided->matches(decided)) continue;
        const auto join = [&](Group group) {
            ++result.counts[static_cast<std::size_t>(group)];
            if (group == filter.group) result.rows.push_back(row);
        };
        join(Group::All);
        join(groupOf(analysis.verdict(row)));
        if (analysis.isWrong(row)) join(Group::Wrong);
        if (reject.rejects(analysis.decisions.uncertainty()[row])) join(Group::Rejected);
        if (analysis.isLabelError[row]) join(Group::LabelErrors);
    }
    if (filter.order == Order::LeastDoubtful) std::reverse(result.rows.begin(), result.rows.end());
    result.confusions = commonest(confusions);
    return result;
}

std::optional<Rows> rowsToEvaluate(const Analysis& analysis, Filter filter, const RowMarks& marks) {
    const Study& study = *analysis.study;
    filter.set = study.dataIndex();
    filter.order = Order::ByName;
    if (std::exchange(filter.isLassoFromPlot, false)) filter.lasso.reset();
    if (filter.group == Group::Rejected) filter.group = Group::All;
    if (filter == Filter{.set = filter.set, .order = filter.order}) return std::nullopt;
    return applyFilter(analysis, filter, {}, marks).rows;
}

Filter fittedTo(const Study& study, Filter filter) {
    const auto isClass = [&](int k) { return k >= 0 && k < study.classCount(); };
    filter.lasso.reset();
    if (filter.set >= study.sets.size()) filter.set = study.dataIndex();
    if (filter.classIndex && !isClass(*filter.classIndex)) filter.classIndex.reset();
    if (filter.decided && !std::all_of(filter.decided->classes().begin(), filter.decided->classes().end(), isClass))
        filter.decided.reset();
    std::erase_if(filter.categories, [&](const auto& wanted) {
        return study.isComplete &&
               std::none_of(study.categories.begin(), study.categories.end(),
                            [&](const Category& category) { return category.name() == wanted.first; });
    });
    return filter;
}

}  // namespace beliefscope
