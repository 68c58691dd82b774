#pragma once

#include "core/map/grid.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

namespace beliefscope::ui {

/// Paints each sample of the open study: its image, its place among the points, or its logits.
class Pictures : public QObject {
    Q_OBJECT

public:
    explicit Pictures(const Session& session);

    void paint(QPainter& painter, const QRectF& area, std::size_t row);
    Thumbnails& thumbnails() { return thumbnails_; }
    bool isBusy() const { return thumbnails_.isBusy(); }

signals:
    void arrived();

private:
    void paintPoint(QPainter& painter, const QRectF& area, std::size_t row);
    const Study& study() const { return *session_.study(); }

    const Session& session_;
    Thumbnails thumbnails_;
    QImage pointCloud_;
    Bounds pointBounds_;
};

}  // namespace beliefscope::ui
