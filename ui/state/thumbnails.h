#pragma once

#include <QCache>
#include <QImage>
#include <QPainter>
#include <QSet>
#include <QThreadPool>

#include "core/io/images/image_source.h"

namespace beliefscope::ui {

/// Images that are decoded off the GUI thread when first painted, and kept in a bounded cache.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int kSide = 256;

    Thumbnails();
    ~Thumbnails() override;

    /// Paints an image, or nothing until it has been decoded. `key` identifies `source` until the next `forget`.
    /// Returns the rectangle of the whole image. With KeepAspectRatioByExpanding, only its middle is painted.
    QRectF paint(QPainter& painter, const QRectF& area, std::size_t key, const ImageSource& source,
                 Qt::AspectRatioMode mode = Qt::KeepAspectRatio);
    void forget();
    bool isBusy() const { return !pending_.isEmpty(); }

signals:
    void arrived();

private:
    void request(std::size_t key, const ImageSource& source);

    QCache<std::size_t, QImage> cache_;  ///< a null image is one that could not be read
    QSet<std::size_t> pending_;
    int generation_ = 0;
    int requests_ = 0;
    QThreadPool pool_;
};

}  // namespace beliefscope::ui
