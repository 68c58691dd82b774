#pragma once

#include <QMouseEvent>
#include <QPainterPath>
#include <QWidget>

#include "core/io/images/pyramid.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// One sample of the open study at full resolution. The wheel zooms and dragging pans. Only the pixels in view are
/// drawn, from the nearest halving, so the image's size costs nothing. A sample that has no image shows its stand-in.
class ImageCanvas : public QWidget {
    Q_OBJECT

public:
    /// The part that is shown. It means the same for images of different sizes.
    struct View {
        double magnification = 1;  ///< 1 fits the image
        QPointF centre{0.5, 0.5};  ///< in shares of the image

        bool operator==(const View&) const = default;
    };
    struct Look {
        bool isStretched = false;
        bool showsSeenArea = true;
        bool showsMask = true;
    };
    using Painting = std::function<void(QPainter&, const QRectF& image)>;

    explicit ImageCanvas(Workspace& workspace);

    /// The zoom stays if the image has the same size as the last one.
    void display(std::optional<std::size_t> row);
    void setLook(const Look& look);
    /// Sets what is painted over the image, under the outlines.
    void setOverlay(Painting painting) { overlay_ = std::move(painting); }

    const View& view() const { return view_; }
    /// Does not emit `moved`.
    void setView(const View& view);
    void fit() { moveTo({}); }
    /// Shows each of the image's pixels on one of the screen's.
    void showActualSize() { zoomBy(1 / zoom(), QRectF(rect()).center()); }
    void zoomBy(double factor, QPointF fixed);
    /// Returns the screen's pixels for each of the image's.
    double zoom() const;

    /// It is null until the image has been decoded.
    const Image* image() const { return picture_ ? &picture_->pyramid.original() : nullptr; }
    bool hasMask() const { return picture_ && !picture_->maskOutline.isEmpty(); }
    bool isCropped() const;
    /// Returns where the whole image lies in the widget.
    QRectF imageArea() const;
    /// Returns the place under the pointer, in shares of the image.
    std::optional<Point> hovered() const;

signals:
    void loaded();
    /// The user zoomed or panned.
    void moved();
    void hoverChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { pointer_ = event->position(); }
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    struct Picture {
        Pyramid pyramid;
        std::optional<Bounds> seen;
        QPainterPath maskOutline;  ///< in shares of the image
    };

    void load();
    void moveTo(const View& view);
    void paintOutlines(QPainter& painter) const;

    Workspace& workspace_;
    std::optional<std::size_t> row_;
    std::shared_ptr<const Picture> picture_;
    QSize size_{1, 1};  ///< of the latest image
    QString problem_;
    View view_;
    Look look_;
    Painting overlay_;
    std::optional<QPointF> pointer_;
    JobLane loading_;
};

}  // namespace beliefscope::ui
