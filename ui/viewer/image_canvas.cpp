#include "ui/viewer/image_canvas.h"

#include <QPainter>

#include "core/io/images/masks.h"
#include "core/run/runner.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/viewer/pixel_painting.h"

namespace beliefscope::ui {
namespace {

constexpr double kMostZoom = 64;

QPainterPath outlineOfMask(const ImageSource& image) {
    QPainterPath path;
    const auto mask = maskOf(image);
    if (!mask) return path;
    for (const auto& outline : outlinesOf(*mask)) {
        QPolygonF corners;
        for (const auto [x, y] : outline)
            corners << QPointF((x + 0.5) / mask->size.width, (y + 0.5) / mask->size.height);
        path.addPolygon(corners);
        path.closeSubpath();
    }
    return path;
}

}  // namespace

ImageCanvas::ImageCanvas(Workspace& workspace) : workspace_(workspace) {
    setMinimumSize(120, 120);
    setMouseTracking(true);
    setAccessibleName("Image");
    workspace.background.waitFor(loading_);
    connect(&workspace.session, &Session::studyReplaced, this, [this] { display({}); });
    connect(&workspace.marking, &Marking::changed, this, qOverload<>(&QWidget::update));
    connect(&workspace.pictures, &Pictures::filesChanged, this, [this] {
        if (row_ && workspace_.pictures.changed().contains(*row_)) load();
    });
}

void ImageCanvas::display(std::optional<std::size_t> row) {
    if (std::exchange(row_, row) != row) load();
}

void ImageCanvas::load() {
    picture_.reset();
    problem_.clear();
    update();
    const auto& study = workspace_.session.study();
    if (!row_ || !study->image(*row_).exists()) return loading_.cancel();
    workspace_.pictures.watch(*row_);
    loading_.replace([this, study, row = *row_](const Job& job, const JobLane::Post&) -> JobLane::Landing {
        try {
            const ImageSource& source = study->image(row);
            Picture picture{Pyramid(source.load()), {}, {}};
            job.throwIfStopped();
            const Size size = picture.pyramid.original().size;
            if (const ImageRunner* runner = imageRunnerOf(*study)) picture.seen = runner->seenArea(source, size);
            picture.maskOutline = outlineOfMask(source);
            return [this, size, decoded = std::make_shared<const Picture>(std::move(picture))] {
                picture_ = decoded;
                if (size_ != QSize(size.width, size.height)) view_ = {};
                size_ = {size.width, size.height};
                update();
                emit loaded();
            };
        } catch (const InputError& error) {
            return [this, problem = QString(error.what())] {
                problem_ = problem;
                update();
            };
        }
    });
}

void ImageCanvas::setLook(const Look& look) {
    look_ = look;
    update();
}

QRectF ImageCanvas::imageArea() const {
    const QSizeF size = QSizeF(size_).scaled(this->size(), Qt::KeepAspectRatio) * view_.magnification;
    // An image is centred if it fits, and otherwise leaves no gap at either end.
    const auto startOf = [](double room, double length, double centre) {
        return std::round(length <= room ? (room - length) / 2
                                         : std::clamp(room / 2 - centre * length, room - length, 0.0));
    };
    return {{startOf(width(), size.width(), view_.centre.x()), startOf(height(), size.height(), view_.centre.y())},
            size};
}

double ImageCanvas::zoom() const {
    return devicePixelRatioF() * imageArea().width() / size_.width();
}

bool ImageCanvas::isCropped() const {
    return picture_ && picture_->seen && std::min(picture_->seen->width(), picture_->seen->height()) < 0.999;
}

void ImageCanvas::setView(const View& view) {
    view_ = view;
    update();
}

void ImageCanvas::moveTo(const View& view) {
    setView(view);
    const QRectF area = imageArea();
    const auto centreOf = [](double room, double start, double length, double wanted) {
        return std::abs((room / 2 - start) / length - wanted) * length < 1 ? wanted : (room / 2 - start) / length;
    };
    view_.centre = {centreOf(width(), area.left(), area.width(), view.centre.x()),
                    centreOf(height(), area.top(), area.height(), view.centre.y())};
    emit moved();
    emit hoverChanged();
}

void ImageCanvas::zoomBy(double factor, QPointF fixed) {
    const double fitting = zoom() / view_.magnification;
    const double magnification =
        std::clamp(view_.magnification * factor, std::min(1.0, 1 / fitting), std::max(2.0, kMostZoom / fitting));
    const QRectF area = imageArea();
    const QPointF centre =
        fixed + (QRectF(rect()).center() - fixed) * view_.magnification / magnification - area.topLeft();
    moveTo({magnification, {centre.x() / area.width(), centre.y() / area.height()}});
}

std::optional<Point> ImageCanvas::hovered() const {
    if (!picture_ || !pointer_) return std::nullopt;
    const QRectF area = imageArea();
    // The pointer's position is the corner of one of the screen's pixels.
    const QPointF middle = *pointer_ + QPointF(0.5, 0.5) / devicePixelRatioF() - area.topLeft();
    const Point place{middle.x() / area.width(), middle.y() / area.height()};
    return place.x >= 0 && place.x < 1 && place.y >= 0 && place.y < 1 ? std::optional(place) : std::nullopt;
}

void ImageCanvas::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.25, event->angleDelta().y() / 120.0), event->position());
}

void ImageCanvas::mouseMoveEvent(QMouseEvent* event) {
    const QPointF step = event->position() - std::exchange(pointer_, event->position()).value_or(event->position());
    if (!event->buttons().testFlag(Qt::LeftButton)) return emit hoverChanged();
    moveTo(
        {view_.magnification, view_.centre - QPointF(step.x() / imageArea().width(), step.y() / imageArea().height())});
}

void ImageCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    view_.magnification == 1 ? zoomBy(std::max(2.0, 1 / zoom()), event->position()) : fit();
}

void ImageCanvas::leaveEvent(QEvent* /*event*/) {
    pointer_.reset();
    emit hoverChanged();
}

void ImageCanvas::paintOutlines(QPainter& painter) const {
    const QRectF area = imageArea();
    const QTransform toWidget(area.width(), 0, 0, area.height(), area.left(), area.top());
    const QPen halo(QColor(0, 0, 0, 130), 3);
    painter.setRenderHint(QPainter::Antialiasing);
    if (const auto& seen = picture_->seen; look_.showsSeenArea && seen && isCropped()) {
        QPainterPath frame;
        // Dashes far outside the widget would be slow.
        frame.addRect(toWidget.mapRect(QRectF(seen->low.x, seen->low.y, seen->width(), seen->height())) &
                      rect().adjusted(-5, -5, 5, 5));
        for (const QPen& pen : {halo, QPen(Qt::white, 1.2, Qt::DashLine)}) painter.strokePath(frame, pen);
    }
    if (!look_.showsMask) return;
    for (const QPen& pen : {halo, QPen(QColor(0x7dff4a), 1.2)})
        painter.strokePath(toWidget.map(picture_->maskOutline), pen);
}

void ImageCanvas::paintEvent(QPaintEvent* /*event*/) {
    if (!row_) return;
    QPainter painter(this);
    if (!problem_.isEmpty()) {
        painter.setPen(theme().muted);
        return painter.drawText(rect().adjusted(20, 0, -20, 0), Qt::AlignCenter | Qt::TextWordWrap, problem_);
    }
    if (picture_) {
        paintPixels(painter, imageArea(), rect(), picture_->pyramid, look_.isStretched);
        if (overlay_) overlay_(painter, imageArea());
        paintOutlines(painter);
    } else if (!workspace_.session.study()->image(*row_).exists()) {
        QRectF area({}, QSizeF(1, 1).scaled(size().boundedTo({300, 300}), Qt::KeepAspectRatio));
        area.moveCenter(QRectF(rect()).center());
        workspace_.pictures.paint(painter, area, *row_);
    } else {
        paintText(painter, rect(), "Reading the image…", fontOfSize(12), theme().muted, Qt::AlignHCenter);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF shown = picture_ ? imageArea() & rect() : QRectF(rect());
    paintMark(painter, shown, workspace_.marking.of(*row_));
}

}  // namespace beliefscope::ui
