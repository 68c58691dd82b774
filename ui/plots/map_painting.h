#pragma once

#include <QPainter>

#include "core/study/study_map.h"

namespace beliefscope::ui {

/// The visible part of a map.
struct MapFrame {
    QRect area;
    QTransform toPixels;

    QPointF pixelOf(Point point) const { return toPixels.map(QPointF(point.x, point.y)); }
    QPointF pixelOf(const StudyMap& map, std::size_t row) const {
        return pixelOf({map.positions(row, 0), map.positions(row, 1)});
    }
    Point pointAt(QPointF pixel) const;
};

/// A decided set's colours: one for a class, ∅ or Ω, and stripes for several classes.
void paintRegionSwatch(QPainter& painter, const QRectF& area, const ClassSet& set, int classCount);
void paintRegions(QPainter& painter, const MapFrame& frame, const Field& field);

/// Of one class at every level, or of all classes at the two highest.
void paintContours(QPainter& painter, const MapFrame& frame, const Field& field, std::optional<int> onlyClass);

/// The true class or, for an unlabelled sample, the model's top class.
int markerLabel(const Study& study, std::size_t row);

/// `shown` in colour, hollow where rejected; the rest of the data faintly behind them.
void paintSamples(QPainter& painter, const MapFrame& frame, const StudyMap& map, const Rows& shown,
                  const RejectPoint& reject);
void paintClassNames(QPainter& painter, const MapFrame& frame, const StudyMap& map);

}  // namespace beliefscope::ui
