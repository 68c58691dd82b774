#include "ui/plots/chart_plot.h"

#include <QToolTip>

#include "ui/plots/figure_file.h"
#include "ui/plots/method_pen.h"
#include "ui/style/marks.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

using Shape = ChartSeries::Shape;

constexpr int kLongestName = 110;

class PercentTicker : public QCPAxisTicker {
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        return QString::number(100 * tick, 'g', 4) + '%';
    }
};

void setUp(QCPAxis& axis, const ChartAxis& wanted) {
    auto ticker =
        wanted.isShare ? QSharedPointer<QCPAxisTicker>(new PercentTicker) : QSharedPointer<QCPAxisTicker>::create();
    ticker->setTickStepStrategy(QCPAxisTicker::tssReadability);
    const QFontMetrics metrics(fontOfSize(11));
    int width = 0;  // that two neighbours need
    int before = 0;
    if (!wanted.names.empty()) {
        const auto names = QSharedPointer<QCPAxisTickerText>::create();
        for (std::size_t i = 0; i < wanted.names.size(); ++i) {
            const QString name = metrics.elidedText(text(wanted.names[i]), Qt::ElideRight, scaled(kLongestName));
            const int own = metrics.horizontalAdvance(name);
            width = std::max(width, (own + std::exchange(before, own)) / 2);
            names->addTick(static_cast<double>(i), name);
        }
        ticker = names;
    }
    axis.setTicker(ticker);
    axis.setLabel(text(wanted.title));
    axis.grid()->setVisible(wanted.names.empty());
    // A line along an edge would lose half its width.
    const double margin = wanted.names.empty() ? 0.012 * (wanted.high - wanted.low) : 0;
    axis.setRange(wanted.low - margin, wanted.high + margin);
    const bool isCrowded = axis.orientation() == Qt::Horizontal && (width + 6) * std::ssize(wanted.names) > 420;
    axis.setTickLabelRotation(isCrowded ? -35 : 0);
}

}  // namespace

ChartPlot::ChartPlot() {
    markAsFigure(*this);
    setAccessibleName("Plot");
    setMinimumHeight(300);
    axisRect()->setMinimumMargins({scaled(44), 8, 18, 0});
    addPainting("main", axisRect(), [this](QPainter& painter) {
        paintCells(painter);
        paintBars(painter);
        paintLines(painter);
    });
    addPainting("overlay", nullptr, [this](QPainter& painter) { paintPointer(painter); });
    ChartPlot::restyle();
}

void ChartPlot::display(Chart chart) {
    chart_ = std::move(chart);
    pointed_.reset();
    restyle();
}

void ChartPlot::restyle() {
    for (const auto& [axis, wanted] : {std::pair(xAxis, &chart_.across), {yAxis, &chart_.up}}) {
        setUp(*axis, *wanted);
        axis->setVisible(chart_.whyEmpty.empty());
        if (!chart_.whyEmpty.empty()) axis->grid()->setVisible(false);
    }
    Legend key;
    for (const ChartSeries& series : chart_.series) {
        const QPen pen = penOf(series);
        const bool isFilled = series.shape == Shape::Bars || series.shape == Shape::Band;
        if (!isFilled) key.addLine(text(series.name), pen);
        if (isFilled)
            key.add(text(series.name), 12, [pen](QPainter& painter, const QRectF& area) {
                fillRounded(painter, QRectF(area.left(), area.center().y() - 5, 12, 10), pen.color(), 2);
            });
    }
    setKey(std::move(key));
    Plot::restyle();
}

QPen ChartPlot::penOf(const ChartSeries& series) const {
    if (series.method != nullptr) return methodPen(*series.method, series.isMain);
    if (series.shape == Shape::Guide) return {theme().muted, 1, Qt::DashLine};
    if (series.shape == Shape::Band) return {theme().tint(theme().classColour(0), 0.22)};
    const auto index = static_cast<int>(&series - chart_.series.data());
    const bool isBackdrop = series.shape == Shape::Bars && std::ranges::any_of(chart_.series, &ChartSeries::isMain);
    return isBackdrop ? QPen(theme().tint(theme().anything, 0.6))
                      : seriesPen(index, 1.8, index > 0 && (series.shape != Shape::Area || index % 2 == 1));
}

QRectF ChartPlot::areaOf(const Bounds& bounds) const {
    return {QPointF(xAxis->coordToPixel(bounds.low.x), yAxis->coordToPixel(bounds.high.y)),
            QPointF(xAxis->coordToPixel(bounds.high.x), yAxis->coordToPixel(bounds.low.y))};
}

void ChartPlot::paintCells(QPainter& painter) const {
    for (const ChartSpot& spot : chart_.spots) {
        if (spot.label.empty()) continue;
        const QRectF area = areaOf(spot.area).adjusted(0.5, 0.5, -0.5, -0.5);
        const QColor colour = spot.isFault ? theme().alarm : theme().accent;
        fillRounded(painter, area, theme().tint(colour, 0.06 + 0.5 * spot.shade), 2);
        paintText(painter, area, text(spot.label), fontOfSize(area.width() < 30 ? 9 : 11), theme().text,
                  Qt::AlignHCenter);
    }
}

void ChartPlot::paintBars(QPainter& painter) const {
    const auto count = std::ranges::count(chart_.series, Shape::Bars, &ChartSeries::shape);
    double offset = -chart_.barWidth / 2;
    for (const ChartSeries& series : chart_.series) {
        if (series.shape != Shape::Bars) continue;
        const double from = std::exchange(offset, offset + chart_.barWidth / static_cast<double>(count));
        for (const Point& point : series.points)
            painter.fillRect(areaOf({{point.x + from, 0}, {point.x + offset, point.y}}), penOf(series).color());
    }
}

/// The first is drawn last, on top.
void ChartPlot::paintLines(QPainter& painter) const {
    for (std::size_t index = chart_.series.size(); index-- > 0;) {
        const ChartSeries& series = chart_.series[index];
        if (series.shape == Shape::Bars) continue;
        QPolygonF line;
        for (const Point& point : series.points) line << areaOf({point, point}).topLeft();
        if (series.shape == Shape::Area || series.shape == Shape::Band) {
            QColor fill = penOf(series).color();
            fill.setAlphaF(series.shape == Shape::Area ? 0.16F : 0.8F);
            painter.setPen(Qt::NoPen);
            painter.setBrush(fill);
            painter.drawPolygon(line);
        }
        painter.setPen(penOf(series));
        painter.drawPolyline(line);
        if (series.shape != Shape::DottedLine) continue;
        painter.setBrush(painter.pen().color());
        painter.setPen(QPen(theme().panel, 1));
        for (const QPointF& point : line) painter.drawEllipse(point, 3.5, 3.5);
    }
    if (!chart_.marker) return;
    const QRectF line = areaOf({{*chart_.marker, chart_.up.low}, {*chart_.marker, chart_.up.high}});
    painter.setPen(QPen(theme().accent, 1.5));
    painter.drawLine(line.topLeft(), line.bottomLeft());
    const QFont font = fontOfSize(11, QFont::DemiBold);
    const double half = tagArea({}, text(chart_.markerName), font).width() / 2;
    const double inside = std::max(axisRect()->left() + half, std::min(line.left(), axisRect()->right() - half));
    paintTag(painter, {inside, line.top() + 8}, text(chart_.markerName), font, Qt::white, theme().accentFill);
}

void ChartPlot::paintPointer(QPainter& painter) const {
    if (!chart_.whyEmpty.empty()) {
        painter.setPen(theme().muted);
        painter.setFont(fontOfSize(13));
        painter.drawText(viewport().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, text(chart_.whyEmpty));
    }
    if (!pointed_ || isFigure()) return;
    QColor shade = theme().accent;
    shade.setAlphaF(0.14F);
    painter.fillRect(areaOf(chart_.spots[*pointed_].area), shade);
}

void ChartPlot::pointAt(std::optional<std::size_t> spot) {
    if (std::exchange(pointed_, spot) == spot) return;
    const ChartSpot* shown = spot ? &chart_.spots[*spot] : nullptr;
    const bool leads = shown != nullptr && (!shown->rows.empty() || shown->settings || shown->attack);
    setCursor(leads ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (shown != nullptr)
        QToolTip::showText(mapToGlobal(areaOf(shown->area).topRight().toPoint()), tooltip(text(shown->text)), this);
    if (shown == nullptr) QToolTip::hideText();
    layer("overlay")->replot();
}

void ChartPlot::pick() {
    // A copy, since what it leads to may replace the chart.
    if (pointed_) emit picked(ChartSpot(chart_.spots[*pointed_]));
}

void ChartPlot::setMarkerMovable(bool isMovable) {
    isMarkerMovable_ = isMovable;
    setCursor(isMovable ? Qt::SizeHorCursor : Qt::ArrowCursor);
}

void ChartPlot::moveMarker(double place) {
    wantedPlace_ = std::clamp(place, chart_.across.low, chart_.across.high);
    emit markerMoved(*wantedPlace_);
}

void ChartPlot::mouseMoveEvent(QMouseEvent* event) {
    if (isMarkerMovable_ && chart_.marker && event->buttons().testFlag(Qt::LeftButton))
        return moveMarker(xAxis->pixelToCoord(event->position().x()));
    const auto found = std::ranges::find_if(
        chart_.spots, [&](const ChartSpot& spot) { return areaOf(spot.area).contains(event->position()); });
    pointAt(found == chart_.spots.end() ? std::nullopt : std::optional<std::size_t>(found - chart_.spots.begin()));
}

void ChartPlot::mouseReleaseEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    if (event->button() == Qt::LeftButton) pick();
}

void ChartPlot::keyPressEvent(QKeyEvent* event) {
    const std::size_t count = chart_.spots.size();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) return pick();
    if (isMarkerMovable_ && chart_.marker && (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right)) {
        const double from =
            wantedPlace_ && std::abs(*wantedPlace_ - *chart_.marker) < 0.1 ? *wantedPlace_ : *chart_.marker;
        return moveMarker(from + (event->key() == Qt::Key_Right ? 0.01 : -0.01));
    }
    if (count == 0 || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right))
        return Plot::keyPressEvent(event);
    pointAt(pointed_ ? (*pointed_ + (event->key() == Qt::Key_Right ? 1 : count - 1)) % count : 0);
}

}  // namespace beliefscope::ui
