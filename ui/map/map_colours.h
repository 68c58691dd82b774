#pragma once

#include <QColor>
#include <map>

#include "core/study_map/study_map.h"

namespace beliefscope::ui {

/// Which colour and marker each class has on a map. A class keeps its own, unless the map is of a few classes and an
/// earlier one of them has the same colour.
class MapColours {
public:
    /// `shown` is empty for a map of all the classes.
    explicit MapColours(int classCount, const std::vector<int>& shown = {});
    explicit MapColours(const MapLayout& layout) : MapColours(layout.study->classCount(), layout.choice.classes) {}

    int classCount() const { return classCount_; }
    /// What to give `paintMarker` for a label: kUnlabelled for a class that is not shown.
    int markerOf(int label) const;
    QColor colourOf(int classIndex) const;
    /// One colour for a class, ∅ or Ω, and several for several classes.
    std::vector<QRgb> stripesOf(const ClassSet& set) const;
    /// At `share` of the way up the scale of a layer of numbers.
    QColor shadeOf(const MapLayer& layer, double share) const;

private:
    int classCount_;
    std::map<int, int> markers_;
};

}  // namespace beliefscope::ui
