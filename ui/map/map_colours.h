#pragma once

#include <QColor>

#include "core/study_map/study_map.h"

namespace beliefscope::ui {

/// Says whose colour and marker each class has on a map: its own, its group's, or none.
class MapColours {
public:
    /// `shown` is empty for a map of all the classes.
    explicit MapColours(int classCount, std::vector<int> shown = {})
        : classCount_(classCount), shown_(std::move(shown)) {}
    explicit MapColours(const MapLayout& layout) : MapColours(layout.study->classCount(), layout.choice.classes) {}
    explicit MapColours(const GroupLevel& level)
        : classCount_(static_cast<int>(level.partOfClass.size())), level_(level) {}

    /// It is set if the colours go by groups.
    const std::optional<GroupLevel>& level() const { return level_; }
    /// Returns the classes or groups that must be kept apart.
    const std::vector<int>& named() const { return level_ ? level_->nodes : shown_; }
    int classCount() const { return classCount_; }
    /// Returns the label to pass to `paintMarker`. It is kUnlabelled for a class that is not shown.
    int markerOf(int label) const;
    /// Returns those of several classes, each once.
    std::vector<int> markersOf(std::span<const int> classes) const;
    QColor colourOf(int classIndex) const;
    /// Returns the colours of a set's stripes: one for a single class, ∅ or Ω, and otherwise one for each class shown.
    std::vector<QRgb> stripesOf(const ClassSet& set) const;
    /// Returns the colour at position `share`, from 0 to 1, on a numeric layer's colour scale.
    QColor shadeOf(const MapLayer& layer, double share) const;

private:
    int classCount_;
    std::vector<int> shown_;
    std::optional<GroupLevel> level_;
};

}  // namespace beliefscope::ui
