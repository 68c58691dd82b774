#pragma once

#include <array>

#include "core/analysis/analysis.h"
#include "core/base/enum_names.h"
#include "core/study/marks.h"

namespace beliefscope {

/// The four verdicts split the samples; the rest cut across them.
enum class Group { All, Sure, OneOfSeveral, Anything, Unknown, Wrong, Rejected, LabelErrors };
template <>
inline constexpr std::string_view kNames<Group> = "all|sure|several|anything|unknown|wrong|rejected|label-errors";
inline constexpr std::size_t kGroupCount = 8;

enum class Order { MostUncertain, LeastUncertain, ByName };
template <>
inline constexpr std::string_view kNames<Order> = "most-doubtful|least-doubtful|name";

struct Filter {
    Group group = Group::All;
    /// The true class or, for a sample that has none, the model's top class.
    std::optional<int> classIndex;
    /// An index into Study::sets. With none: every set but the reference.
    std::optional<std::size_t> set;
    std::optional<ClassSet> decided;
    Order order = Order::MostUncertain;
    /// Part of the id, of that class's name or of a tag, in either case.
    std::string search;
    /// An empty one stands for any tag or corrected label.
    std::optional<std::string> tag;
    /// The value that each of some categories must have.
    std::map<std::string, std::string> categories;
    /// The rows that were circled on a map, ascending. A project does not keep them.
    std::optional<Rows> lasso;
    /// Or picked on a plot of the metrics, which must then not narrow to them.
    bool isLassoFromPlot = false;

    bool operator==(const Filter&) const = default;
};

struct Confusion {
    ClassSet classes;
    std::size_t samples = 0;
};

struct Filtered {
    Rows rows;
    /// By Group: what each would show, with the rest of the filter as it is.
    std::array<std::size_t, kGroupCount> counts{};
    /// These two leave out the filter's group and decided set, so that they stay while the user goes through them.
    std::size_t labelErrors = 0;
    std::vector<Confusion> confusions;  ///< the commonest answers of a few classes, the commonest first
};

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject,
                     const RowMarks& marks = {});

/// The rows of the data that metrics are taken over; nothing where that is all of them. The choice of set does not
/// count, nor does Group::Rejected, which would feed the threshold back into its own curve.
std::optional<Rows> rowsToEvaluate(const Analysis& analysis, Filter filter, const RowMarks& marks = {});

/// Without the parts that `study` has nothing for, as in a project whose files have changed.
Filter fittedTo(const Study& study, Filter filter);

Group groupOf(Verdict verdict);

}  // namespace beliefscope
