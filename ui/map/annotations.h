#pragma once

#include <QPainter>

#include "core/study_map/field.h"
#include "ui/map/label_space.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

/// Paints the contour lines, and labels each with its level if there is room.
void paintContours(QPainter& painter, const MapFrame& frame, const MapLayout& layout, const Field& field);
/// The name of a class or a group, at the middle of its samples.
struct RegionName {
    QString name;
    int marker = 0;
    Point middle;
    QRectF area;
};
/// Returns nothing if the map has too many classes.
std::vector<RegionName> classNamesOn(const MapLayout& layout);
/// Returns the names that there is room for, each with its area.
std::vector<RegionName> placeNames(const MapFrame& frame, std::vector<RegionName> names, LabelSpace& space);
void paintNames(QPainter& painter, const std::vector<RegionName>& names);
/// Paints the triangle of the three points that a slice passes through.
void paintCorners(QPainter& painter, const MapFrame& frame, const MapLayout& layout);
/// Paints a ring that is visible on any background. If `place` is out of view, it paints a dotted ring at the nearest
/// edge instead.
void paintRing(QPainter& painter, const MapFrame& frame, QPointF place, double radius);

}  // namespace beliefscope::ui
