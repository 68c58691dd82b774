#include "ui/plots/scatter_plot.h"

#include "ui/plots/dot_layer.h"
#include "ui/plots/figure_file.h"
#include "ui/plots/marker_stamp.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kMostClassesInKey = 30;
constexpr double kReach = 7;

void setUpAxis(QCPAxis& axis, const Attributes::Column& column, const Matrix<float>& positions, std::size_t index) {
    std::optional<QCPRange> range;
    for (std::size_t row = 0; row < positions.rows(); ++row) {
        const double value = positions(row, index);
        if (std::isfinite(value)) range = range.value_or(QCPRange(value, value)).expanded(value);
    }
    const double margin = range && range->size() > 0 ? range->size() / 20 : 1;
    axis.setRange(range ? QCPRange(range->lower - margin, range->upper + margin) : QCPRange(0, 1));
    axis.setLabel(text(column.name));
    const auto words = QSharedPointer<QCPAxisTickerText>::create();
    for (std::size_t level = 0; level < column.levels.size(); ++level)
        words->addTick(static_cast<double>(level), text(column.levels[level]));
    axis.setTicker(column.levels.empty() || column.levels.size() > 24 ? QSharedPointer<QCPAxisTicker>::create()
                                                                      : words.staticCast<QCPAxisTicker>());
}

}  // namespace

ScatterPlot::ScatterPlot() {
    markAsFigure(*this);
    setObjectName("scatter");
    setAccessibleName("Scatter");
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    addPainting("main", axisRect(), [this](QPainter& painter) { paintSamples(painter); });
    addPainting("overlay", axisRect(), [this](QPainter& painter) {
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme().text, 2));
        if (current_ && *current_ < positions_.rows() && std::isfinite(pixelOf(*current_).manhattanLength()))
            painter.drawEllipse(pixelOf(*current_), 8, 8);
    });
    connect(this, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) { pickNear(event->position()); });
    ScatterPlot::restyle();
}

void ScatterPlot::display(std::shared_ptr<const Study> study, Matrix<float> positions, const Attributes::Column& across,
                          const Attributes::Column& up) {
    study_ = std::move(study);
    positions_ = std::move(positions);
    setUpAxis(*xAxis, across, positions_, 0);
    setUpAxis(*yAxis, up, positions_, 1);
    Legend key;
    for (int k = 0; study_ && k < study_->classCount() && study_->classCount() <= kMostClassesInKey; ++k)
        key.add(text(study_->classes()[k]), 10,
                [k](QPainter& painter, const QRectF& area) { paintMarker(painter, area.center(), k, 4); });
    setKey(std::move(key));
    restyle();
}

void ScatterPlot::setCurrent(std::optional<std::size_t> row) {
    current_ = row;
    replot(rpQueuedReplot);
}

QPointF ScatterPlot::pixelOf(std::size_t row) const {
    return {xAxis->coordToPixel(positions_(row, 0)), yAxis->coordToPixel(positions_(row, 1))};
}

void ScatterPlot::paintSamples(QPainter& painter) const {
    if (positions_.rows() > kMostMarkers) {
        DotLayer dots(axisRect()->rect());
        for (std::size_t row = 0; row < positions_.rows(); ++row)
            dots.put(pixelOf(row), row, study_->classes().empty() ? 0 : study_->label(row));
        return dots.paint(painter);
    }
    MarkerStamp marker(painter, positions_.rows() > 2000 ? 2.4 : 3.6);
    for (std::size_t row = 0; row < positions_.rows(); ++row) {
        // With no classes at all, the first colour serves.
        if (std::isfinite(pixelOf(row).manhattanLength()))
            marker.stamp(pixelOf(row), study_->classes().empty() ? 0 : study_->label(row), false);
    }
}

void ScatterPlot::pickNear(QPointF pixel) {
    std::optional<std::size_t> nearest;
    double least = kReach;
    for (std::size_t row = 0; row < positions_.rows(); ++row) {
        const double distance = QLineF(pixelOf(row), pixel).length();
        if (!(distance < least)) continue;
        least = distance;
        nearest = row;
    }
    if (nearest) emit picked(*nearest);
}

}  // namespace beliefscope::ui
