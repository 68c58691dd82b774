#pragma once

#include <QImage>
#include <QPainter>

#include "core/base/image.h"

namespace beliefscope::ui {

/// A copy of at most `side` pixels each way. A small image is enlarged by whole pixels, so that it stays sharp.
QImage pictureOf(const Image& image, int side);

/// As large as fits, in the middle of `area`. Returns where that is.
QRectF paintFitted(QPainter& painter, const QRectF& area, const QImage& picture);

}  // namespace beliefscope::ui
