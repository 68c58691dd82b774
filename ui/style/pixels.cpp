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

QRectF paintFitted(QPainter& painter, const QRectF& area, const QImage& picture) {
    QRectF target({}, QSizeF(picture.size()).scaled(area.size(), Qt::KeepAspectRatio));
    target.moveCenter(area.center());
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(target, picture);
    return target;
}

}  // namespace beliefscope::ui
