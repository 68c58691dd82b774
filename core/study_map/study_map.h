#pragma once

#include "core/analysis/explanation.h"
#include "core/study_map/map_layer.h"
#include "core/study_map/map_layout.h"

namespace beliefscope {

/// Measures how faithful a map is, on samples that it was not fitted on.
struct Agreement {
    /// How often a sample's top class is also the map's top class at the sample's position.
    Accuracy topClass;
    /// How often a sample's decided set is also the map's at its position. Only samples with several classes count.
    Accuracy decidedSet;
    /// Each of those samples' own top class, and the map's.
    std::vector<std::pair<int, int>> topClasses;

    /// How often the two lie in the same part of the level. Samples whose class is in no part are left out.
    Accuracy at(const GroupLevel& level) const;
};

/// A prototype on an exact map.
struct PrototypeMark {
    /// The bounding box of the ellipse on which the prototype's support has fallen to half.
    Bounds reach;
    int classIndex = 0;
};

/// A map layout combined with one method and rule, and the layer to draw on it.
struct StudyMap {
    /// It is null for a backbone that has no head yet. Such a map has only samples.
    std::shared_ptr<const Analysis> analysis;
    std::shared_ptr<const MapLayout> layout;
    MapLayer layer;
    Agreement agreement;
    /// The fitted method that supplies the score, if the layer's kind is Score.
    std::shared_ptr<const FittedMethod> scorer;
    /// The values at the two ends of the layer's colour scale. They do not change when the view moves.
    double low = 0;
    double high = 1;
    std::vector<PrototypeMark> prototypes;
};

/// Throws InputError if the layer's method cannot run on the study.
StudyMap buildMap(std::shared_ptr<const Analysis> analysis, std::shared_ptr<const MapLayout> layout,
                  const MapLayer& layer = {}, const Job& job = {});

/// The model's outputs, the method's assessment and the rule's decisions at some points of a map.
struct JudgedPoints {
    Outputs outputs;
    Assessment assessment;
    Decisions decisions;
};

/// Evaluates the points on the calling thread. It is meant for up to a few thousand points.
JudgedPoints judgePoints(const StudyMap& map, Matrix<float> points);
Explanation explainPoint(const StudyMap& map, Point point);
/// Returns the layer's value at each point. The result is empty if the layer is the decided set.
std::vector<float> layerValues(const StudyMap& map, const JudgedPoints& judged);

// These describe the two kinds of agreement in a sentence each. The second is empty if no sample got several classes.
std::string describeAgreement(const StudyMap& map, const GroupLevel* level = nullptr);
std::string describeSetAgreement(const StudyMap& map);

/// Returns a sentence on where the groups of a map of many classes come from. It is empty for any other map.
std::string describeGroups(const StudyMap& map);
/// Returns a note that the map shows a single pass, if the method uses extra passes. Otherwise it is empty.
std::string describePasses(const StudyMap& map);

/// The groups or classes that a map of many classes tells apart in one view.
struct LevelInView {
    GroupLevel level;
    /// Where each part's samples lie thickest.
    std::vector<std::optional<Point>> middles;
};
/// It goes by the top classes of the samples in view.
LevelInView levelInView(const StudyMap& map, const Bounds& view);

/// Returns a few classes to narrow a map to: the sample's decided set, its next best classes, and its label.
std::vector<int> classesAround(const Analysis& analysis, std::size_t row);

}  // namespace beliefscope
