#pragma once

#include <QPainter>

#include "core/scene/scene.h"
#include "core/study_map/study_map.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

class Pictures;

/// Which samples a map draws, and how. Rows that are not on the map are passed over.
struct SampleMarks {
    /// Ascending, which is quickest to draw. Those that are rejected are hollow.
    Rows shown;
    /// Grey specks behind them.
    Rows faint;
    RejectPoint reject;
    SampleStyle style = SampleStyle::TrueClass;
};

/// Smaller where there is less room for each.
double markerRadius(const MapFrame& frame, std::size_t samples);
void paintSamples(QPainter& painter, const MapFrame& frame, const StudyMap& map, const SampleMarks& marks);

/// A ringed marker for each, and a line where its support has fallen to a half.
void paintPrototypes(QPainter& painter, const MapFrame& frame, const StudyMap& map);
void paintPrototype(QPainter& painter, QPointF centre, int marker);

/// Where the shown samples' images go, as far as they do not overlap. None while many are in view.
std::vector<std::pair<std::size_t, QRectF>> placeThumbnails(const MapFrame& frame, const MapLayout& layout,
                                                            const Rows& shown);
/// Framed in the colours of its marker.
void paintThumbnail(QPainter& painter, const QRectF& area, const StudyMap& map, std::size_t row, SampleStyle style,
                    Pictures& pictures);

}  // namespace beliefscope::ui
