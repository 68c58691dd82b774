#include "core/analysis/filter.h"

#include <unordered_map>
#include <utility>

#include "core/analysis/likeness_order.h"
#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostClassesInConfusion = 5;
constexpr std::size_t kMostConfusions = 12;

/// Tests the parts of a filter that do not depend on a sample's decision.
class SampleTest {
public:
    SampleTest(const Analysis& analysis, const Filter& filter, const RowMarks& marks)
        : study_(*analysis.study),
          classOfRow_(analysis.classOfRow),
          filter_(filter),
          marks_(marks),
          search_(folded(trimmed(filter.search))) {
        if (filter.lasso) isCircled_.resize(study_.size());
        for (const std::size_t row : filter.lasso ? std::span(*filter.lasso) : std::span<const std::size_t>()) {
            if (row < isCircled_.size()) isCircled_[row] = true;
        }
        for (const std::string& name : study_.classes()) isClassFound_.push_back(isFoundIn(name));
        for (const Category& category : study_.categories()) {
            const auto wanted = filter.categories.find(category.name());
            if (wanted == filter.categories.end()) continue;
            const auto& values = category.values();
            categories_.emplace_back(&category,
                                     std::find(values.begin(), values.end(), wanted->second) - values.begin());
        }
    }

    bool passes(std::size_t row) const {
        if (filter_.lasso && !isCircled_[row]) return false;
        if (filter_.classIndex && *filter_.classIndex != classOfRow_[row]) return false;
        if (!search_.empty() && !isFoundIn(study_.id(row)) && !isClassFound_[classOfRow_[row]] && !isFoundInTags(row))
            return false;
        if (filter_.tag && !hasTag(row)) return false;
        return std::ranges::all_of(categories_,
                                   [&](const auto& wanted) { return wanted.first->indexAt(row) == wanted.second; });
    }

private:
    bool isFoundIn(const std::string& name) const { return containsFolded(name, search_); }

    bool isFoundInTags(std::size_t row) const {
        const auto mark = marks_.find(row);
        return mark != marks_.end() &&
               std::ranges::any_of(mark->second.tags, [this](const std::string& tag) { return isFoundIn(tag); });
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
    std::vector<bool> isCircled_;
    std::vector<std::pair<const Category*, int>> categories_;
};

/// A small set of classes as a hash key that needs no allocation. They are sorted and counted from 1, and 0 is padding.
using FewClasses = std::array<std::uint16_t, kMostClassesInConfusion>;
static_assert(kMostClasses < 1 << 16);

struct HashOfFew {
    std::size_t operator()(const FewClasses& few) const {
        return std::accumulate(few.begin(), few.end(), std::size_t{0},
                               [](std::size_t hash, std::uint16_t k) { return hash * 1009 + k; });
    }
};

Group groupOf(const Analysis& analysis, std::size_t row) {
    switch (analysis.verdict(row)) {
        case Verdict::Sure: return analysis.isSure[row] ? Group::Sure : Group::BestGuess;
        case Verdict::OneOfSeveral: return Group::OneOfSeveral;
        case Verdict::Anything: return Group::Anything;
        case Verdict::Unknown: break;
    }
    return Group::Unknown;
}

/// Returns the narrowest group that holds an answer of several classes.
int groupOfAnswer(const Analysis& analysis, std::size_t row) {
    const ClassGroups* groups = analysis.study->classGroups();
    if (groups == nullptr || analysis.verdict(row) != Verdict::OneOfSeveral) return ClassGroups::kNoGroup;
    return groups->commonNode(analysis.decisions.set(row));
}

/// The counts of the groups and the confused sets over some rows.
struct Tally {
    std::array<std::size_t, kGroupCount> counts{};
    std::size_t labelErrors = 0;
    std::unordered_map<FewClasses, std::size_t, HashOfFew> confusions;
    /// The group of each answer of several classes that has one.
    std::vector<int> groupsOfAnswers;

    /// Returns whether the row is in the filter's group.
    bool add(const Analysis& analysis, std::size_t row, const Filter& filter, const RejectPoint& reject) {
        const auto decided = analysis.decisions.set(row);
        if (analysis.labelErrors->isLikely(row)) ++labelErrors;
        if (analysis.verdict(row) == Verdict::OneOfSeveral && decided.size() <= kMostClassesInConfusion) {
            FewClasses few{};
            std::ranges::transform(decided, few.begin(), [](int k) { return static_cast<std::uint16_t>(k + 1); });
            std::ranges::sort(few);
            ++confusions[few];
        }
        const int shared = groupOfAnswer(analysis, row);
        if (shared != ClassGroups::kNoGroup) groupsOfAnswers.push_back(shared);
        if (filter.among && (shared == ClassGroups::kNoGroup || !analysis.study->groups->holds(*filter.among, shared)))
            return false;
        if (filter.decided && !filter.decided->matches(decided)) return false;
        bool isShown = false;
        const auto join = [&](Group group) {
            ++counts[static_cast<std::size_t>(group)];
            isShown = isShown || group == filter.group;
        };
        join(Group::All);
        join(groupOf(analysis, row));
        if (analysis.isWrong(row)) join(Group::Wrong);
        if (reject.rejects(analysis.decisions.uncertainty()[row])) join(Group::Rejected);
        if (analysis.labelErrors->isLikely(row)) join(Group::LabelErrors);
        if (!analysis.pass) return isShown;
        const bool passes = analysis.passes(row);
        const int label = analysis.study->label(row);
        join(passes ? Group::Passed : Group::Review);
        if (passes && label != kUnlabelled && !analysis.pass->isGood(label)) join(Group::Escaped);
        return isShown;
    }

    void add(const Tally& other) {
        std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
        labelErrors += other.labelErrors;
        groupsOfAnswers.insert(groupsOfAnswers.end(), other.groupsOfAnswers.begin(), other.groupsOfAnswers.end());
        for (const auto& [few, samples] : other.confusions) confusions[few] += samples;
    }
};

std::vector<Confusion> confusionsByGroup(const ClassGroups& groups, const std::vector<int>& groupsOfAnswers) {
    std::vector<Confusion> confusions;
    for (const int node : levelFor(groups, groupsOfAnswers, kMostConfusions * 2 / 3).nodes) {
        const auto samples = std::ranges::count_if(groupsOfAnswers, [&](int own) { return groups.holds(node, own); });
        confusions.push_back({.samples = static_cast<std::size_t>(samples), .group = node});
    }
    return confusions;
}

/// Among many classes, an exact set is seldom met twice. So the groups are counted, and a set only if it recurs.
std::vector<Confusion> commonest(const Tally& tally, const Study& study) {
    constexpr std::size_t kLeastToRecur = 3;
    const bool isByGroup = study.classCount() > kMostClassesOnMap && !tally.groupsOfAnswers.empty();
    auto confusions = isByGroup ? confusionsByGroup(*study.groups, tally.groupsOfAnswers) : std::vector<Confusion>();
    for (const auto& [few, samples] : tally.confusions) {
        if (isByGroup && samples < kLeastToRecur) continue;
        std::vector<int> classes;
        for (const int k : few) {
            if (k > 0) classes.push_back(k - 1);
        }
        confusions.push_back({ClassSet(classes), samples});
    }
    std::ranges::sort(confusions, [](const auto& a, const auto& b) {
        if (a.samples != b.samples) return a.samples > b.samples;
        return a.group != b.group ? a.group < b.group : a.classes < b.classes;
    });
    confusions.resize(std::min(confusions.size(), kMostConfusions));
    return confusions;
}

}  // namespace

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject, const RowMarks& marks) {
    const Study& study = *analysis.study;
    const std::size_t begin = filter.set ? study.sets.at(*filter.set).begin : study.data().begin;
    const std::size_t end = filter.set ? study.sets.at(*filter.set).end : study.size();
    const SampleSet scope{
        .role = filter.set ? study.sets[*filter.set].role : Role::Data, .end = end, .chosen = study.labels.reference};
    const SampleTest test(analysis, filter, marks);

    // The rows are tested in memory order, which is fastest. Only the last pass follows the order of uncertainty.
    constexpr std::size_t kPiece = 1 << 16;
    std::vector<char> isShown(study.size());
    std::vector<Tally> tallies((end - begin) / kPiece + 1);
    parallelFor(end - begin, kPiece, {}, [&](std::size_t first, std::size_t last) {
        Tally tally;
        for (std::size_t row = begin + first; row < begin + last; ++row)
            isShown[row] = scope.contains(row) && test.passes(row) && tally.add(analysis, row, filter, reject) ? 1 : 0;
        tallies[first / kPiece] = std::move(tally);
    });
    for (const Tally& tally : std::span(tallies).subspan(1)) tallies.front().add(tally);

    const Tally& all = tallies.front();
    Filtered result{.counts = all.counts, .labelErrors = all.labelErrors, .confusions = commonest(all, study)};
    result.rows.reserve(all.counts[static_cast<std::size_t>(filter.group)]);
    for (std::size_t i = 0; i < study.size(); ++i) {
        const std::size_t row = filter.order == Order::ByName ? i : analysis.byUncertainty[i];
        if (isShown[row] != 0) result.rows.push_back(row);
    }
    if (filter.group == Group::LabelErrors && filter.order != Order::ByName)
        std::ranges::stable_sort(result.rows, std::greater(),
                                 [&](std::size_t row) { return analysis.labelErrors->chances[row]; });
    if (filter.order == Order::LeastUncertain) std::reverse(result.rows.begin(), result.rows.end());
    if (!filter.like.empty()) result.rows = mostAlikeFirst(study, std::move(result.rows), filter.like);
    return result;
}

std::optional<Rows> rowsToEvaluate(const Analysis& analysis, Filter filter, const RowMarks& marks) {
    const Study& study = *analysis.study;
    filter.set = study.dataIndex();
    filter.order = Order::ByName;
    filter.like.clear();
    if (std::exchange(filter.isLassoFromPlot, false)) filter.lasso.reset();
    if (dependsOnThreshold(filter.group)) filter.group = Group::All;
    if (filter == Filter{.set = filter.set, .order = filter.order}) return std::nullopt;
    return applyFilter(analysis, filter, {}, marks).rows;
}

Filter fittedTo(const Study& study, Filter filter) {
    const auto isClass = [&](int k) { return k >= 0 && k < study.classCount(); };
    filter.lasso.reset();
    filter.among.reset();
    filter.like.clear();
    if (filter.set >= study.sets.size()) filter.set = study.dataIndex();
    if (filter.classIndex && !isClass(*filter.classIndex)) filter.classIndex.reset();
    if (filter.decided && !std::all_of(filter.decided->classes().begin(), filter.decided->classes().end(), isClass))
        filter.decided.reset();
    std::erase_if(filter.categories, [&](const auto& wanted) {
        return study.isComplete &&
               std::none_of(study.categories().begin(), study.categories().end(),
                            [&](const Category& category) { return category.name() == wanted.first; });
    });
    return filter;
}

Filter carriedOver(const Study& before, const Study& after, Filter filter) {
    if (before.classes() != after.classes()) {
        const Words& names = after.classes();
        const auto found =
            filter.classIndex ? std::ranges::find(names, before.classes()[*filter.classIndex]) : names.end();
        filter.classIndex =
            found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
        filter.decided.reset();
        filter.among.reset();
    }
    if (!filter.set) return filter;
    const SampleSet& shown = before.sets.at(*filter.set);
    const auto found = std::ranges::find_if(after.sets, [&](const SampleSet& set) {
        return set.role == shown.role && (set.role != Role::OutOfDomain || set.name == shown.name);
    });
    filter.set = found == after.sets.end() ? after.dataIndex() : found - after.sets.begin();
    return filter;
}

}  // namespace beliefscope
