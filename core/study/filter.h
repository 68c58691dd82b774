#pragma once

#include <array>

#include "core/study/analysis.h"

namespace beliefscope {

/// The four verdicts split the samples; Wrong and Rejected cut across them.
enum class Group { All, Sure, OneOfSeveral, Anything, Unknown, Wrong, Rejected };
inline constexpr std::size_t kGroupCount = 7;

enum class Order { MostDoubtful, LeastDoubtful, ByName };

struct Filter {
    Group group = Group::All;
    /// The true class or, for a sample that has none, the model's top class.
    std::optional<int> classIndex;
    /// An index into Study::sets. With none: every set but the reference.
    std::optional<std::size_t> set;
    std::optional<ClassSet> decided;
    Order order = Order::MostDoubtful;

    bool operator==(const Filter&) const = default;
};

struct Filtered {
    Rows rows;
    /// By Group: what each would show, with the rest of the filter as it is.
    std::array<std::size_t, kGroupCount> counts{};
};

Filtered applyFilter(const Analysis& analysis, const Filter& filter, const RejectPoint& reject);

Group groupOf(Verdict verdict);

}  // namespace beliefscope
