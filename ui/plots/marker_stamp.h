#pragma once

#include <QPaintEngine>
#include <map>

#include "core/base/outputs.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {

/// Draws many markers quickly by copying a cached image of each, which is many times faster than filling a path. On a
/// vector device it draws the paths instead.
class MarkerStamp {
public:
    MarkerStamp(QPainter& painter, double radius)
        : painter_(painter), radius_(radius), isRaster_(painter.paintEngine()->type() == QPaintEngine::Raster) {}

    void stamp(QPointF centre, int label, bool isHollow) { stamp(centre, std::vector{label}, isHollow); }

    /// Draws the marker for several labels, as `paintMarkers` does.
    void stamp(QPointF centre, std::vector<int> labels, bool isHollow) {
        if (!isRaster_) return paint(painter_, centre, labels, isHollow);
        const QPointF middle(kSide / 2.0, kSide / 2.0);
        const auto [entry, isNew] = images_.try_emplace({std::move(labels), isHollow});
        QImage& image = entry->second;
        if (isNew) {
            const double ratio = painter_.device()->devicePixelRatioF();
            image = QImage(QSize(kSide, kSide) * ratio, QImage::Format_ARGB32_Premultiplied);
            image.setDevicePixelRatio(ratio);
            image.fill(Qt::transparent);
            QPainter onImage(&image);
            onImage.setRenderHint(QPainter::Antialiasing);
            paint(onImage, middle, entry->first.first, isHollow);
        }
        painter_.drawImage(centre - middle, image);
    }

private:
    static constexpr int kSide = 12;

    void paint(QPainter& painter, QPointF centre, const std::vector<int>& labels, bool isHollow) const {
        const int label = labels.front();
        if (label == kUnlabelled && labels.size() == 1)
            return fillRounded(painter, QRectF(centre - QPointF(1, 1), QSizeF(2, 2)), theme().grip, 1);
        if (!isHollow) return paintMarkers(painter, centre, labels, radius_);
        const QPen pen(label >= 0 ? theme().classColour(label) : theme().anything, 1);
        painter.strokePath(markerShape(label, radius_ - 0.3).translated(centre), pen);
    }

    QPainter& painter_;
    double radius_;
    bool isRaster_;
    std::map<std::pair<std::vector<int>, bool>, QImage> images_;
};

}  // namespace beliefscope::ui
