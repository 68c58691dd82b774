#pragma once

#include "core/map/contours.h"
#include "core/study_map/study_map.h"

namespace beliefscope {

struct Contour {
    /// The class, if this is a contour of one class's possibility or logit.
    std::optional<int> classIndex;
    double level = 0;
    std::vector<Polyline> lines;
};

/// A map's layer, evaluated on a grid over part of its plane. It stores no beliefs, so its size does not grow with the
/// number of classes.
struct Field {
    Grid grid;
    /// The distinct decided sets, in no particular order. `regionOfCell` holds each cell's index into them.
    std::vector<ClassSet> regions;
    std::vector<int> regionOfCell;
    /// The layer's value in each cell. It is empty if the layer is the decided set.
    std::vector<float> values;
    /// The coverage in each cell. It is empty if the layout has no coverage.
    std::vector<float> coverage;
    /// The contours of the layer's values. If the layer is the decided set, they are of each class's possibility.
    std::vector<Contour> contours;
};

/// Judges every cell of the grid.
Field computeField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job = {});

/// Makes a field several times as fast. It judges every third cell each way,
/// and the cells between them only near a border, a contour or a steep slope. It can miss a region under three cells
/// wide.
Field sketchField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job = {});

/// Returns the grid sizes to compute in turn, from a coarse one that is ready at once to the finest that is worth the
/// wait. They depend on the model's size and never on timing, so that a figure is the same on any machine.
std::vector<int> fieldSides(const StudyMap& map);

}  // namespace beliefscope
