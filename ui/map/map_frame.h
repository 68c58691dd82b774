#pragma once

#include <QRect>
#include <QTransform>

#include "core/study_map/map_layout.h"

namespace beliefscope::ui {

/// The visible part of a map.
struct MapFrame {
    QRect area;
    QTransform toPixels;

    QPointF pixelOf(Point point) const {
        return {toPixels.m11() * point.x + toPixels.dx(), toPixels.m22() * point.y + toPixels.dy()};
    }
    QPointF pixelOf(const MapLayout& layout, std::size_t row) const { return pixelOf(pointOf(layout.positions, row)); }
    QRectF pixelsOf(const Bounds& bounds) const {
        return QRectF(pixelOf(bounds.low), pixelOf(bounds.high)).normalized();
    }
    Point pointAt(QPointF pixel) const {
        return {(pixel.x() - toPixels.dx()) / toPixels.m11(), (pixel.y() - toPixels.dy()) / toPixels.m22()};
    }
    Bounds boundsOf(const QRectF& pixels) const { return {pointAt(pixels.bottomLeft()), pointAt(pixels.topRight())}; }
};

}  // namespace beliefscope::ui
