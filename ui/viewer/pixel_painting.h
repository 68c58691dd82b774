#pragma once

#include <QPainter>

#include "core/io/images/pyramid.h"

namespace beliefscope::ui {

/// Paints the part of an RGB image that lies in `visible`, where the whole would fill `area`. With `isStretched`, its
/// used range of values is spread from black to white.
void paintPixels(QPainter& painter, const QRectF& area, const QRectF& visible, const Pyramid& pyramid,
                 bool isStretched);

}  // namespace beliefscope::ui
