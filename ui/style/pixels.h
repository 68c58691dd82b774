#pragma once

#include <QImage>
#include <QPainter>

#include "core/base/image.h"

namespace beliefscope::ui {

/// Converts an image to a QImage of at most `side` pixels each way. A small image is enlarged by a whole factor, so
/// that it stays sharp.
QImage pictureOf(const Image& image, int side);

/// Paints a picture as large as fits, centred in `area`. Returns the rectangle that it covers. With
/// KeepAspectRatioByExpanding it fills the area instead, and the rest is cut off.
QRectF paintFitted(QPainter& painter, const QRectF& area, const QImage& picture,
                   Qt::AspectRatioMode mode = Qt::KeepAspectRatio);

/// Paints just the part of a picture that lies in `visible`, so that it may be enlarged without limit.
void paintPart(QPainter& painter, const QRectF& target, const QImage& picture, const QRectF& visible);

}  // namespace beliefscope::ui
