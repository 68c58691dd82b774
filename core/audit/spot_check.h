#pragma once

#include "core/analysis/analysis.h"
#include "core/study/marks.h"

namespace beliefscope {

/// Returns the data's rows in a random order. The order depends only on the samples' keys and the seed, so a spot check
/// goes on where it stopped when its project is opened again.
Rows spotCheckOrder(const Study& study);

/// The model's accuracy on the samples that the user has labelled in that order, up to the first that has no corrected
/// label. Samples that the user picked by eye are not random, so they count only when their turn comes.
struct SpotCheck {
    Count right;
    std::optional<std::size_t> next;

    Interval interval() const { return rateInterval(right.events, right.trials); }
    /// Returns a sentence with the accuracy and its interval. It is empty until a sample has been checked.
    std::string text() const;
};

SpotCheck spotCheckOf(const Analysis& analysis, const Rows& order, const RowMarks& marks);

}  // namespace beliefscope
