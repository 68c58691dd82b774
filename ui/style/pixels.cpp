#include "ui/style/pixels.h"

namespace beliefscope::ui {

QImage pictureOf(const Image& image, int side) {
    const auto [height, width] = image.size;
    const QImage whole(image.pixels.data(), width, height, image.channels * width,
                       image.channels == 1 ? QImage::Format_Grayscale8 : QImage::Format_RGB888);
    const int factor = side / 2 / std::max(width, height);
    const QSize fitting = whole.size().scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1});
    const QImage scaled = factor > 0 ? whole.scaled(whole.size() * factor)
                                     : whole.scaled(fitting, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    return scaled.convertToFormat(QImage::Format_RGB32).copy();
}

QRectF paintFitted(QPainter& painter, const QRectF& area, const QImage& picture, Qt::AspectRatioMode mode) {
    QRectF target({}, QSizeF(picture.size()).scaled(area.size(), mode));
    target.moveCenter(area.center());
    paintPart(painter, target, picture, area);
    return target;
}

void paintPart(QPainter& painter, const QRectF& target, const QImage& picture, const QRectF& visible) {
    const QRectF part = target.intersected(visible);
    const QTransform toPicture =
        QTransform::fromScale(picture.width() / target.width(), picture.height() / target.height());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    if (!part.isEmpty()) painter.drawImage(part, picture, toPicture.mapRect(part.translated(-target.topLeft())));
}

}  // namespace beliefscope::ui
