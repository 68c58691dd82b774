#pragma once

#include "core/analysis/analysis.h"
#include "core/study/marks.h"

namespace beliefscope {

/// The model's accuracy on the samples that the user has labelled in `randomOrder`, up to the first that has no
/// corrected label. Samples that the user picked by eye are not random, so they count only when their turn comes.
struct SpotCheck {
    Count right;
    std::optional<std::size_t> next;

    Interval interval() const { return rateInterval(right.events, right.trials); }
    /// Returns a sentence with the accuracy and its interval. It is empty until a sample has been checked.
    std::string text() const;
};

SpotCheck spotCheckOf(const Analysis& analysis, const Rows& order, const RowMarks& marks);

}  // namespace beliefscope
