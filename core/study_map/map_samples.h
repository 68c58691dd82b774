#pragma once

#include "core/study/study.h"

namespace beliefscope {

/// The rows that a map of `classes` holds: those labelled or predicted as one of them and, where these are too few to
/// draw a map from, those that come nearest to being so predicted. With no classes, all rows.
Rows rowsOfClasses(const Study& study, const std::vector<int>& classes);

struct MapSplit {
    Rows fitted;
    Rows unseen;
};

/// Four fifths and one fifth of those of `rows` that are in-domain data or reference samples, by the study's seed.
MapSplit splitForMap(const Study& study, const Rows& rows);

/// Of the features of those of `rows` that are of the class or, where none is, of the one with its highest logit.
std::vector<float> classMean(const Study& study, const Rows& rows, int classIndex);

}  // namespace beliefscope
