#include "ui/viewer/pixel_painting.h"

#include <algorithm>
#include <array>

namespace beliefscope::ui {

void paintPixels(QPainter& painter, const QRectF& area, const QRectF& visible, const Pyramid& pyramid,
                 bool isStretched) {
    const double zoom = painter.device()->devicePixelRatioF() * area.width() / pyramid.original().size.width;
    const Image& level = pyramid.levelFor(zoom);
    const QTransform toWidget(area.width() / level.size.width, 0, 0, area.height() / level.size.height, area.left(),
                              area.top());
    const QRect part = toWidget.inverted().mapRect(visible).toAlignedRect().adjusted(-1, -1, 1, 1) &
                       QRect(0, 0, level.size.width, level.size.height);
    if (part.isEmpty()) return;

    const auto [low, high] =
        isStretched && pyramid.usedRange().first < pyramid.usedRange().second ? pyramid.usedRange() : std::pair(0, 255);
    std::array<int, 256> shown{};
    for (int value = 0; value < 256; ++value) shown[value] = std::clamp((value - low) * 255 / (high - low), 0, 255);
    QImage pixels(part.size(), QImage::Format_RGB32);
    for (int y = 0; y < part.height(); ++y) {
        const std::uint8_t* from = &level.pixels[level.indexOf(part.top() + y, part.left())];
        auto* line = reinterpret_cast<QRgb*>(pixels.scanLine(y));
        for (int x = 0; x < part.width(); ++x, from += 3)
            line[x] = qRgb(shown[from[0]], shown[from[1]], shown[from[2]]);
    }
    // Pixels that are large enough to count are drawn as squares.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, zoom < 4 && std::abs(zoom - 1) > 1e-6);
    painter.drawImage(toWidget.mapRect(QRectF(part)), pixels);
}

}  // namespace beliefscope::ui
