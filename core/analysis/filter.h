#pragma once

#include "core/analysis/analysis.h"
#include "core/study/marks.h"

namespace beliefscope {

/// Each sample is in exactly one of Sure, BestGuess, OneOfSeveral, Anything and Unknown. The other groups overlap them.
/// The last three are empty unless there are pass classes.
enum class Group {
    All,
    Sure,
    BestGuess,
    OneOfSeveral,
    Anything,
    Unknown,
    Wrong,
    Rejected,
    LabelErrors,
    Passed,
    Review,
    Escaped
};
template <>
inline constexpr std::string_view kNames<Group> =
    "all|sure|best-guess|several|anything|unknown|wrong|rejected|label-errors|passed|review|escaped";
inline constexpr std::size_t kGroupCount = 12;

inline bool dependsOnThreshold(Group group) {
    return group == Group::Rejected || group >= Group::Passed;
}

enum class Order { MostUncertain, LeastUncertain, ByName };
template <>
inline constexpr std::string_view kNames<Order> = "most-doubtful|least-doubtful|name";

struct Filter {
    Group group = Group::All;
    /// Matches a sample's label, or the model's top class if it has no label.
    std::optional<int> classIndex;
    /// An index into Study::sets. Without it, every set except the reference set is shown.
    std::optional<std::size_t> set;
    std::optional<ClassSet> decided;
    /// A node of the study's groups. It matches the answers of several classes that are all in that group. A project
    /// does not keep it.
    std::optional<int> among;
    /// Among likely label errors, the likeliest counts as the most uncertain.
    Order order = Order::MostUncertain;
    /// Matches part of a sample's id, class name or tag, without regard to case.
    std::string search;
    /// An empty tag matches any tag or corrected label.
    std::optional<std::string> tag;
    /// The required value of each named category.
    std::map<std::string, std::string> categories;
    /// The rows that were circled on a map, in ascending order. A project does not keep them.
    std::optional<Rows> lasso;
    /// True if those rows were picked on a plot of the metrics. The metrics then ignore the lasso.
    bool isLassoFromPlot = false;
    /// If there are any rows here, the samples that are most like them come first, whatever the `order`. A project
    /// does not keep them.
    Rows like;

    bool operator==(const Filter&) const = default;
};

struct Confusion {
    ClassSet classes;
    std::size_t samples = 0;
    /// It is set instead of `classes` for all the answers of several classes within one group.
    std::optional<int> group;
};

struct Filtered {
    Rows rows;
    /// The number of samples that each Group would show with the rest of the filter unchanged.
    std::array<std::size_t, kGroupCount> counts{};
    /// These two ignore the filter's group and decided set, so that they stay the same while the user goes through
    /// them.
    std::size_t labelErrors = 0;
    std::vector<Confusion> confusions;  ///< the answers of a few classes, the commonest first
};

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject,
                     const RowMarks& marks = {});

/// Returns the rows of the data that metrics are taken over, or nothing if that is all of them. It ignores the choice
/// of set. It also ignores a group that depends on a threshold, which would feed that back into its own curve.
std::optional<Rows> rowsToEvaluate(const Analysis& analysis, Filter filter, const RowMarks& marks = {});

/// Removes the parts of a filter that do not apply to `study`, as when a project's files have changed.
Filter fittedTo(const Study& study, Filter filter);

/// Returns the filter for a state of the study whose classes or sets have changed.
Filter carriedOver(const Study& before, const Study& after, Filter filter);

}  // namespace beliefscope
