#pragma once

#include <QPainter>

#include "core/scene/scene.h"
#include "core/study_map/study_map.h"
#include "ui/map/map_colours.h"
#include "ui/map/map_frame.h"

namespace beliefscope::ui {

/// Which samples a map draws, and how. Rows that are not on the map are skipped.
struct SampleMarks {
    /// The rows that get markers, in ascending order because that is fastest to draw. Rejected samples are hollow.
    Rows shown;
    /// The rows that are drawn as grey specks behind the markers.
    Rows faint;
    RejectPoint reject;
    SampleStyle style = SampleStyle::TrueClass;
};

/// Returns the radius of the markers, which is smaller when the map is crowded.
double markerRadius(const MapFrame& frame, std::size_t samples);
void paintSamples(QPainter& painter, const MapFrame& frame, const StudyMap& map, const SampleMarks& marks,
                  const MapColours& colours);

/// Paints a framed marker for each prototype, and a dashed ellipse where its support has fallen to half.
void paintPrototypes(QPainter& painter, const MapFrame& frame, const StudyMap& map);
void paintPrototype(QPainter& painter, QPointF centre, int marker);

/// Returns the labels to pass to `paintMarkers` for a sample: one, or a few if it got several classes.
std::vector<int> markersOf(const StudyMap& map, const MapColours& colours, std::size_t row, SampleStyle style);

}  // namespace beliefscope::ui
