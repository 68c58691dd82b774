#pragma once

#include "core/map/contours.h"
#include "core/study/analysis.h"

namespace beliefscope {

enum class MapSpace {
    Input,    ///< exact: the network has run on every cell
    Feature,  ///< exact: the last layer runs on every cell of the 2-D features
    Pca,      ///< the samples only
};

/// The best first.
std::vector<MapSpace> mapSpacesOf(const Study& study);

struct Contour {
    int classIndex = 0;
    double level = 0;
    std::vector<Polyline> lines;
};

/// What the method and rule say at every cell of an exact map.
struct Field {
    Grid grid;
    Beliefs beliefs;
    Decisions decisions;
    /// The sets that are decided anywhere, smallest first, and which of them each cell has.
    std::vector<ClassSet> regions;
    std::vector<int> regionOfCell;
    /// Of each class's possibility, which is its plausibility.
    std::vector<Contour> contours;
};

struct StudyMap {
    std::shared_ptr<const Analysis> analysis;
    MapSpace space = MapSpace::Pca;
    Matrix<float> positions;  ///< N×2
    /// What to show at first.
    Bounds view;
    /// The middle of each class's samples, where it has any.
    std::vector<std::optional<Point>> classCentres;
    /// What kind of map it is, in a sentence.
    std::string description;
    std::optional<Field> field;
};

/// It never runs the network, and takes the positions over from `previous` where they are the same.
StudyMap buildMap(std::shared_ptr<const Analysis> analysis, MapSpace space, const Job& job = {},
                  const StudyMap* previous = nullptr);

}  // namespace beliefscope
