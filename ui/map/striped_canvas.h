#pragma once

#include <QPaintEngine>
#include <QPainter>
#include <span>
#include <vector>

#include "ui/style/theme.h"

namespace beliefscope::ui {

/// Stripes keep their width on screen at any zoom, so a field is painted into an image of the device's own pixels.
class StripedCanvas {
public:
    StripedCanvas(const QPainter& painter, const QRectF& area, QImage::Format format = QImage::Format_RGB32)
        : area_(area),
          ratio_(painter.paintEngine()->type() == QPaintEngine::Raster ? painter.device()->devicePixelRatioF() : 2),
          period_(qRound(kStripeWidth * ratio_)),
          image_((area.size() * ratio_).toSize(), format) {}

    int width() const { return image_.width(); }
    int height() const { return image_.height(); }
    QPointF pixelAt(int x, int y) const { return area_.topLeft() + QPointF(x + 0.5, y + 0.5) / ratio_; }
    std::span<QRgb> line(int y) {
        return {reinterpret_cast<QRgb*>(image_.scanLine(y)), static_cast<std::size_t>(width())};
    }
    void drawOn(QPainter& painter) const { painter.drawImage(area_, image_); }

    /// The colour of each diagonal x + y.
    std::vector<QRgb> diagonals(const std::vector<QRgb>& stripes) const {
        std::vector<QRgb> colours(width() + height(), stripes.front());
        for (int i = 0; stripes.size() > 1 && i < std::ssize(colours); ++i) {
            // A seam shows the stripes even to someone who cannot tell their colours apart.
            colours[i] = i % period_ < ratio_ ? theme().panel.rgb() : stripes[i / period_ % stripes.size()];
        }
        return colours;
    }

    /// Dots tell ∅ from a colour that has faded, and from nothing drawn.
    template <class IsUnknown>
    void dot(int y, IsUnknown isUnknown, QRgb ink = theme().grip.rgb()) {
        const int size = qRound(ratio_);
        if ((y + period_ / 2) % period_ >= size) return;
        for (int x = 0; x < width(); ++x) {
            if ((x + period_ / 2) % period_ < size && isUnknown(x)) line(y)[x] = ink;
        }
    }

private:
    static constexpr double kStripeWidth = 7;

    QRectF area_;
    double ratio_;
    int period_;
    QImage image_;
};

}  // namespace beliefscope::ui
