#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// Returns the rows for a map of `classes`: those labelled or predicted as one of them. If these are too few to fit a
/// map on, it adds the rows that come closest to such a prediction. With no classes, it returns all rows.
Rows rowsOfClasses(const Study& study, const std::vector<int>& classes);

struct MapSplit {
    Rows fitted;
    Rows unseen;
};

/// Splits the in-domain data and reference samples among `rows` at random, by the study's seed. Four fifths are for
/// fitting, and one fifth is held out.
MapSplit splitForMap(const Study& study, const Rows& rows);

/// Returns the mean features of the class's samples among `rows`. If there are none, it uses the row with the highest
/// logit for that class.
std::vector<float> classMean(const Study& study, const Rows& rows, int classIndex);

}  // namespace beliefscope
