#pragma once

#include <QPainter>

#include "core/study_map/field.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

/// The lines, and a level on each that has room for it.
void paintContours(QPainter& painter, const MapFrame& frame, const MapLayout& layout, const Field& field);
void paintClassNames(QPainter& painter, const MapFrame& frame, const MapLayout& layout);
/// The triangle that a slice passes through.
void paintCorners(QPainter& painter, const MapFrame& frame, const MapLayout& layout);
/// A ring that shows on any ground. A place that is out of view gets a dotted one at the nearest edge.
void paintRing(QPainter& painter, const MapFrame& frame, QPointF place, double radius);

}  // namespace beliefscope::ui
