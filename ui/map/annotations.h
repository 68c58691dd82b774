#pragma once

#include <QPainter>

#include "core/study_map/field.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

/// Paints the contour lines, and labels each with its level if there is room.
void paintContours(QPainter& painter, const MapFrame& frame, const MapLayout& layout, const Field& field);
void paintClassNames(QPainter& painter, const MapFrame& frame, const MapLayout& layout);
/// Paints the triangle of the three points that a slice passes through.
void paintCorners(QPainter& painter, const MapFrame& frame, const MapLayout& layout);
/// Paints a ring that is visible on any background. If `place` is out of view, it paints a dotted ring at the nearest
/// edge instead.
void paintRing(QPainter& painter, const MapFrame& frame, QPointF place, double radius);

}  // namespace beliefscope::ui
