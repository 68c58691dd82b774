#pragma once

#include "core/study/marks.h"

namespace beliefscope {

/// The samples that are kept apart to calibrate and measure a head. They are taken in `randomOrder`, up to the first
/// that has no label. A sample that was picked in any other way is not random, so it counts only when its turn comes.
/// At most a third of the data is drawn.
struct RandomDraw {
    /// The drawn samples that have a label, in their order.
    Rows labelled;
    /// The samples to draw next, in their order.
    Rows waiting;
    /// The number of drawn samples that the user skipped.
    std::size_t skipped = 0;
    /// The most drawn samples that join the reference set. The rest stay in the data, and test the guarantees.
    std::size_t mostForReference = 0;
};

bool isSkipped(const RowMarks& marks, std::size_t row);

/// Returns whether the sample has a label of any kind, be it given or the user's.
bool hasAnyLabel(const Study& study, std::size_t row);

/// The study must have the marks' labels. With a model that has classes of its own, only the user's labels count, since
/// the given ones do not know of added classes.
RandomDraw randomDrawOf(const Study& study, const RowMarks& marks);

}  // namespace beliefscope
