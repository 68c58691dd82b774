#pragma once

#include <QColor>

#include "core/study_map/study_map.h"

namespace beliefscope::ui {

/// Assigns each class its colour and marker on a map. A class normally keeps its usual colour. On a map of a few
/// classes, it gets another one if an earlier class has the same colour.
class MapColours {
public:
    /// `shown` is empty for a map of all the classes.
    explicit MapColours(int classCount, const std::vector<int>& shown = {});
    explicit MapColours(const MapLayout& layout) : MapColours(layout.study->classCount(), layout.choice.classes) {}

    int classCount() const { return classCount_; }
    /// Returns the label to pass to `paintMarker`. It is kUnlabelled for a class that is not shown.
    int markerOf(int label) const;
    QColor colourOf(int classIndex) const;
    /// Returns the colours of a set's stripes: one for a single class, ∅ or Ω, and otherwise one for each class shown.
    std::vector<QRgb> stripesOf(const ClassSet& set) const;
    /// Returns the colour at position `share`, from 0 to 1, on a numeric layer's colour scale.
    QColor shadeOf(const MapLayer& layer, double share) const;

private:
    int classCount_;
    std::map<int, int> markers_;
};

}  // namespace beliefscope::ui
