#pragma once

#include <QCache>
#include <QImage>
#include <QPainter>
#include <QSet>

#include "ui/state/session.h"

namespace beliefscope::ui {

/// Paints each sample of the open study: its image, its place among the points, or its logits. Images are decoded
/// off the GUI thread when first asked for, and kept in a bounded cache.
class Pictures : public QObject {
    Q_OBJECT

public:
    explicit Pictures(const Session& session);
    ~Pictures() override;

    void paint(QPainter& painter, const QRectF& area, std::size_t row);
    bool isBusy() const { return !pending_.isEmpty(); }

signals:
    void arrived();

private:
    void forget();
    void request(std::size_t row, const ImageSource& source);
    void paintImage(QPainter& painter, const QRectF& area, std::size_t row);
    void paintPoint(QPainter& painter, const QRectF& area, std::size_t row);
    const Study& study() const { return *session_.analysis()->study; }

    const Session& session_;
    QCache<std::size_t, QImage> cache_;  ///< a null image is one that could not be read
    QSet<std::size_t> pending_;
    QImage pointCloud_;
    Bounds pointBounds_;
    int studyNumber_ = 0;
    int requests_ = 0;
    QThreadPool pool_;
};

}  // namespace beliefscope::ui
