#pragma once

#include "core/map/contours.h"
#include "core/study_map/study_map.h"

namespace beliefscope {

struct Contour {
    /// Where it is of a class's possibility or logit.
    std::optional<int> classIndex;
    double level = 0;
    std::vector<Polyline> lines;
};

/// A map's layer over one part of its plane. It keeps no beliefs, so its size does not grow with the classes.
struct Field {
    Grid grid;
    /// The sets that are decided anywhere, in no order, and which of them each cell has.
    std::vector<ClassSet> regions;
    std::vector<int> regionOfCell;
    /// By cell, for any layer but the decided set.
    std::vector<float> values;
    /// By cell, where the layout has a coverage.
    std::vector<float> coverage;
    /// Of the layer's values or, over the decided sets, of each class's possibility.
    std::vector<Contour> contours;
};

Field computeField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job = {});

/// The sides of the grids to compute in turn, from one that comes at once to the finest that is worth the wait. They
/// follow from the model's size and never from the clock, so that a figure is the same on any machine.
std::vector<int> fieldSides(const StudyMap& map);

}  // namespace beliefscope
