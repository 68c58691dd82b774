#pragma once

#include <QTimer>
#include <set>

#include "core/map/grid.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

namespace beliefscope::ui {

/// Paints each sample of the open study: its image, its place among the points, or its logits.
class Pictures : public QObject {
    Q_OBJECT

public:
    explicit Pictures(const Session& session);

    /// Returns the rectangle of the image, which is null unless an image was painted.
    QRectF paint(QPainter& painter, const QRectF& area, std::size_t row,
                 Qt::AspectRatioMode mode = Qt::KeepAspectRatio);
    /// The files of the samples that were painted lately are looked at every few seconds. This adds one to them.
    void watch(std::size_t row);
    /// Returns the rows whose files were found to have changed since the model saw them.
    const std::map<std::size_t, std::uint64_t>& changed() const { return changed_; }
    Thumbnails& thumbnails() { return thumbnails_; }
    bool isBusy() const { return thumbnails_.isBusy(); }

signals:
    void arrived();
    void filesChanged();

private:
    void checkFiles();
    void paintPoint(QPainter& painter, const QRectF& area, std::size_t row);
    const Study& study() const { return *session_.study(); }

    const Session& session_;
    Thumbnails thumbnails_;
    QImage pointCloud_;
    Bounds pointBounds_;
    std::set<std::size_t> watched_;
    /// The latest stamp of each file that has changed.
    std::map<std::size_t, std::uint64_t> changed_;
    QTimer pause_;
    JobLane checking_;
};

}  // namespace beliefscope::ui
