#pragma once

#include <QImage>
#include <QPainter>

#include "core/base/image.h"

namespace beliefscope::ui {

/// Converts an image to a QImage of at most `side` pixels each way. A small image is enlarged by a whole factor, so
/// that it stays sharp.
QImage pictureOf(const Image& image, int side);

/// Paints a picture as large as fits, centred in `area`. Returns the rectangle that it covers.
QRectF paintFitted(QPainter& painter, const QRectF& area, const QImage& picture);

}  // namespace beliefscope::ui
