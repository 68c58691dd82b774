#include "ui/plots/plot.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kKeyMargin = 10;

class Painting : public QCPLayerable {
public:
    Painting(QCustomPlot* plot, const QString& layerName, QCPAxisRect* area, std::function<void(QPainter&)> painting)
        : QCPLayerable(plot, layerName), area_(area), painting_(std::move(painting)) {}

private:
    QRect clipRect() const override { return area_ != nullptr ? area_->rect() : parentPlot()->viewport(); }
    void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
        painter->setRenderHint(QPainter::Antialiasing);
    }
    void draw(QCPPainter* painter) override { painting_(*painter); }

    QCPAxisRect* area_;
    std::function<void(QPainter&)> painting_;
};

void styleAxis(QCPAxis& axis) {
    axis.setBasePen(QPen(theme().border));
    axis.setTickPen(QPen(theme().border));
    axis.setTickLength(0, 4);
    axis.setSubTicks(false);
    axis.setTickLabelColor(theme().muted);
    axis.setTickLabelFont(fontOfSize(11));
    axis.setTickLabelPadding(3);
    axis.setLabelColor(theme().muted);
    axis.setLabelFont(fontOfSize(12));
    axis.setLabelPadding(3);
    axis.grid()->setPen(QPen(theme().track));
    axis.grid()->setZeroLinePen(Qt::NoPen);
}

}  // namespace

Plot::Plot() {
    setAttribute(Qt::WA_NoMousePropagation, false);  // so that a right click reaches the window's FigureMenu
    setLocale(QLocale::c());
    setMinimumSize(260, 190);
    setFocusPolicy(Qt::StrongFocus);
    // Its cache of tick labels is drawn at the pixel ratio of the first screen.
    setPlottingHint(QCP::phCacheLabels, false);
    addPainting("legend", nullptr, [this](QPainter& painter) {
        const int top = viewport().height() - plotLayout()->margins().bottom();
        key_.paint(painter, viewport().adjusted(kKeyMargin, top, -kKeyMargin, 0));
    });
}

void Plot::addPainting(const QString& layerName, QCPAxisRect* area, std::function<void(QPainter&)> painting) {
    new Painting(this, layerName, area, std::move(painting));  // owned by the plot
}

void Plot::setKey(Legend key) {
    key_ = std::move(key);
    makeRoomForKey();
}

void Plot::makeRoomForKey() {
    plotLayout()->setMargins({4, 4, 4, key_.heightFor(width() - 2 * kKeyMargin) + 6});
}

void Plot::restyle() {
    setBackground(theme().panel);
    for (QCPAxisRect* area : axisRects()) {
        for (QCPAxis* axis : area->axes()) styleAxis(*axis);
    }
    replot(rpQueuedReplot);
}

void Plot::paintFigure(QWidget& figure, QPaintDevice& device) {
    QList<Plot*> plots = figure.findChildren<Plot*>();
    if (auto* plot = qobject_cast<Plot*>(&figure)) plots << plot;
    for (Plot* plot : plots) plot->isFigure_ = true;
    QCPPainter painter(&device);
    figure.render(&painter);
    painter.setMode(QCPPainter::pmVectorized);
    painter.setMode(QCPPainter::pmNonCosmetic);
    for (Plot* plot : plots) {
        if (plot == &figure || plot->isVisibleTo(&figure)) {
            painter.save();
            painter.translate(plot->mapTo(&figure, QPoint()));
            plot->toPainter(&painter, plot->width(), plot->height());
            painter.restore();
        }
        plot->isFigure_ = false;
    }
}

void Plot::paintEvent(QPaintEvent* event) {
    if (!isFigure_) QCustomPlot::paintEvent(event);  // it would copy in its buffer of pixels
}

bool Plot::event(QEvent* event) {
    if (event->type() == QEvent::StyleChange) restyle();
    if (event->type() == QEvent::Wheel && !interactions().testFlag(QCP::iRangeZoom)) {
        event->ignore();  // for the pane that it scrolls in
        return false;
    }
    if (event->type() == QEvent::Paint && bufferDevicePixelRatio() != devicePixelRatioF()) {
        setBufferDevicePixelRatio(devicePixelRatioF());
        replot(rpQueuedRefresh);
    }
    return QCustomPlot::event(event);
}

void Plot::resizeEvent(QResizeEvent* event) {
    makeRoomForKey();
    QCustomPlot::resizeEvent(event);
}

}  // namespace beliefscope::ui
