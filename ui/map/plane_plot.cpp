#include "ui/map/plane_plot.h"

#include <QScopedValueRollback>

#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

/// Past these, neighbouring cells would be the same float, or the samples a speck.
constexpr double kMostMagnification = 2000;
constexpr double kLeastMagnification = 0.005;

Bounds about(Point centre, QSizeF size) {
    return {{centre.x - size.width() / 2, centre.y - size.height() / 2},
            {centre.x + size.width() / 2, centre.y + size.height() / 2}};
}

QSizeF sizeOf(const Bounds& bounds) {
    return {bounds.width(), bounds.height()};
}

}  // namespace

PlanePlot::PlanePlot() {
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    for (QCPAxis* axis : {xAxis, yAxis}) {
        axis->grid()->setVisible(false);
        // Queued, so that both axes have moved.
        connect(axis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
            if (!isShowing_) QMetaObject::invokeMethod(this, &PlanePlot::followUser, Qt::QueuedConnection);
        });
    }
    PlanePlot::restyle();
}

void PlanePlot::setHome(const Bounds& home, bool hasEqualAxes) {
    home_ = home;
    isRound_ = hasEqualAxes;
    if (!isMoved_) showHome();
}

void PlanePlot::frameView(double zoom, std::optional<Point> centre) {
    zoom_ = zoom;
    centre_ = centre;
    isMoved_ = false;
    showHome();
}

void PlanePlot::moveTo(const Bounds& bounds) {
    isMoved_ = true;
    showView(bounds);
}

Bounds PlanePlot::view() const {
    return {{xAxis->range().lower, yAxis->range().lower}, {xAxis->range().upper, yAxis->range().upper}};
}

MapFrame PlanePlot::frame() const {
    const QPointF origin(xAxis->coordToPixel(0), yAxis->coordToPixel(0));
    const QRect area = axisRect()->rect();
    return {area, QTransform(area.width() / xAxis->range().size(), 0, 0, -area.height() / yAxis->range().size(),
                             origin.x(), origin.y())};
}

Bounds PlanePlot::rounded(const Bounds& bounds) const {
    if (!isRound_) return bounds;
    const QSizeF area = size().shrunkBy(axisRect()->minimumMargins() + plotLayout()->margins()).expandedTo({1, 1});
    return about(bounds.centre(), area.scaled(sizeOf(bounds), Qt::KeepAspectRatioByExpanding));
}

void PlanePlot::showHome() {
    showView(rounded(about(centre_.value_or(home_.centre()), sizeOf(home_) / zoom_)));
}

void PlanePlot::showView(const Bounds& bounds) {
    const QScopedValueRollback showing(isShowing_, true);
    xAxis->setRange(bounds.low.x, bounds.high.x);
    yAxis->setRange(bounds.low.y, bounds.high.y);
    if (std::exchange(shown_, view()) == view()) return;
    replot(rpQueuedReplot);
    emit viewChanged();
}

void PlanePlot::followUser() {
    if (view() == shown_) return;
    const bool isTooFar = (magnification() > kMostMagnification && view().width() < shown_.width()) ||
                          (magnification() < kLeastMagnification && view().width() > shown_.width());
    moveTo(isTooFar ? shown_ : view());
    emit moved(view());
}

void PlanePlot::keyPressEvent(QKeyEvent* event) {
    const auto pan = [](QCPAxis* axis, double share) { axis->moveRange(share * axis->range().size()); };
    const auto zoom = [this](double factor) {
        for (QCPAxis* axis : {xAxis, yAxis}) axis->scaleRange(factor);
    };
    switch (event->key()) {
        case Qt::Key_Left: return pan(xAxis, -0.1);
        case Qt::Key_Right: return pan(xAxis, 0.1);
        case Qt::Key_Down: return pan(yAxis, -0.1);
        case Qt::Key_Up: return pan(yAxis, 0.1);
        case Qt::Key_Plus:
        case Qt::Key_Equal: return zoom(0.8);
        case Qt::Key_Minus: return zoom(1.25);
        default: Plot::keyPressEvent(event);
    }
}

void PlanePlot::setAxesShown(bool areShown) {
    if (xAxis->visible() == areShown) return;
    for (QCPAxis* axis : {xAxis, yAxis}) axis->setVisible(areShown);
    restyle();
}

void PlanePlot::restyle() {
    // Wide enough for most tick labels, so that the plane stays still as they change.
    axisRect()->setMinimumMargins(xAxis->visible() ? QMargins(scaled(48), 2, 6, scaled(38)) : QMargins());
    Plot::restyle();
}

void PlanePlot::resizeEvent(QResizeEvent* event) {
    if (isMoved_) {
        showView(rounded(isRound_ ? about(view().centre(), {view().width(), 0}) : view()));
    } else {
        showHome();
    }
    Plot::resizeEvent(event);
}

}  // namespace beliefscope::ui
