#pragma once

#include "core/analysis/explanation.h"
#include "core/study_map/map_layer.h"
#include "core/study_map/map_layout.h"

namespace beliefscope {

/// How far a map can be believed, measured on samples that had no part in making it.
struct Agreement {
    /// Those whose own top class is the top class of the map under them.
    Accuracy topClass;
    /// Among those that got several classes, the same for the decided set.
    Accuracy decidedSet;
};

/// A prototype on an exact map.
struct PrototypeMark {
    /// Around the ellipse on which its support has fallen to a half.
    Bounds reach;
    int classIndex = 0;
};

/// A layout under one method and rule, with the layer to draw on it.
struct StudyMap {
    std::shared_ptr<const Analysis> analysis;
    std::shared_ptr<const MapLayout> layout;
    MapLayer layer;
    Agreement agreement;
    /// For a layer of another method's score.
    std::shared_ptr<const FittedMethod> scorer;
    /// The values at the two ends of the layer's colour scale. They stay as the view moves.
    double low = 0;
    double high = 1;
    std::vector<PrototypeMark> prototypes;
};

/// Throws InputError where the layer's method cannot run on the study.
StudyMap buildMap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const MapLayout> layout,
                  const MapLayer& layer = {}, const Job& job = {});

/// What the model, the method and the rule make of some points of a map.
struct JudgedPoints {
    Outputs outputs;
    Assessment assessment;
    Decisions decisions;
};

/// On the calling thread, for up to a few thousand points.
JudgedPoints judgePoints(const StudyMap& map, Matrix<float> points);
Explanation explainPoint(const StudyMap& map, Point point);
/// The layer's value at each of the points; none for the decided set.
std::vector<float> layerValues(const StudyMap& map, const JudgedPoints& judged);

// Each in a sentence. The second is empty where no sample got several classes.
std::string describeAgreement(const StudyMap& map);
std::string describeSetAgreement(const StudyMap& map);

/// Empty unless the method runs further passes, which a point of the plane cannot have.
std::string describePasses(const StudyMap& map);

/// A few classes to start a map with: a sample's decided set, and its next best.
std::vector<int> classesAround(const Analysis& analysis, std::size_t row);

}  // namespace beliefscope
