#pragma once

#include "core/study/marks.h"

namespace beliefscope {

/// What to label next.
struct Suggestion {
    /// The unlabelled samples that would teach a head most, the best first.
    Rows telling;
    /// The next samples of the `RandomDraw`, in their order. None is among `telling`.
    Rows random;
};

/// Chooses `count` samples by uncertainty herding on the centred unit features, and up to `randomCount` at random.
/// Skipped samples are never suggested. Above 2,000 unlabelled samples, it chooses among the 1,000 most uncertain and
/// 1,000 others. The study must have the marks' labels. Throws InputError if it has no outputs.
Suggestion suggest(const Study& study, const RowMarks& marks, std::size_t count, std::size_t randomCount,
                   const Job& job = {});

}  // namespace beliefscope
