#pragma once

#include <QPaintEngine>
#include <map>

#include "core/base/outputs.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {

/// Stamping a ready image is many times faster than filling a path, but a vector figure should get the path.
class MarkerStamp {
public:
    MarkerStamp(QPainter& painter, double radius)
        : painter_(painter), radius_(radius), isRaster_(painter.paintEngine()->type() == QPaintEngine::Raster) {}

    void stamp(QPointF centre, int label, bool isHollow) {
        if (!isRaster_) return paint(painter_, centre, label, isHollow);
        const QPointF middle(kSide / 2.0, kSide / 2.0);
        QImage& image = images_[{label, isHollow}];
        if (image.isNull()) {
            const double ratio = painter_.device()->devicePixelRatioF();
            image = QImage(QSize(kSide, kSide) * ratio, QImage::Format_ARGB32_Premultiplied);
            image.setDevicePixelRatio(ratio);
            image.fill(Qt::transparent);
            QPainter onImage(&image);
            onImage.setRenderHint(QPainter::Antialiasing);
            paint(onImage, middle, label, isHollow);
        }
        painter_.drawImage(centre - middle, image);
    }

private:
    static constexpr int kSide = 12;

    void paint(QPainter& painter, QPointF centre, int label, bool isHollow) const {
        if (label == kUnlabelled)
            return fillRounded(painter, QRectF(centre - QPointF(1, 1), QSizeF(2, 2)), theme().grip, 1);
        if (!isHollow) return paintMarker(painter, centre, label, radius_);
        const QPen pen(label >= 0 ? theme().classColour(label) : theme().anything, 1);
        painter.strokePath(markerShape(label, radius_ - 0.3).translated(centre), pen);
    }

    QPainter& painter_;
    double radius_;
    bool isRaster_;
    std::map<std::pair<int, bool>, QImage> images_;
};

}  // namespace beliefscope::ui
