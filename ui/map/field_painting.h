#pragma once

#include <QPainter>

#include "core/study_map/field.h"
#include "ui/map/map_colours.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

/// Paints a decided set in the style of the map: plain for one class or Ω, striped for several, and dotted for ∅.
void paintRegionSwatch(QPainter& painter, const QRectF& area, const ClassSet& set, const MapColours& colours);

/// Paints the decided sets or the layer's values, over the part of the frame that the field covers.
void paintField(QPainter& painter, const MapFrame& frame, const StudyMap& map, const Field& field,
                const MapColours& colours);

}  // namespace beliefscope::ui
