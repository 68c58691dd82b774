#include "ui/plots/map_plot.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kMostClassesInKey = 20;
constexpr double kReach = 6;
/// With fewer, a name could hide most of its class.
constexpr std::size_t kLeastSamplesUnderNames = 300;

std::pair<QString, QString> axisNames(MapSpace space) {
    if (space == MapSpace::Input) return {"input x₁", "input x₂"};
    if (space == MapSpace::Feature) return {"feature f₁", "feature f₂"};
    return {"first principal component", "second principal component"};
}

/// One swatch for each size of set that occurs.
void addRegionsToKey(Legend& key, const Field& field) {
    const int classCount = field.beliefs.classCount();
    QStringList added;
    for (const ClassSet& set : field.regions) {
        QString name = QStringList{"unknown (∅)", "one class", "one of two", "one of three"}.value(
            std::ssize(set.classes()), "one of more");
        if (std::ssize(set.classes()) == classCount) name = "anything (Ω)";
        if (added.contains(name)) continue;
        added << name;
        key.add(name, 18,
                [=](QPainter& painter, const QRectF& area) { paintRegionSwatch(painter, area, set, classCount); });
    }
}

}  // namespace

MapPlot::MapPlot() {
    setObjectName("mapPlot");
    setAccessibleName("Map");
    axisRect()->setMinimumMargins({0, 2, 4, 0});
    setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    addPainting("main", axisRect(), [this](QPainter& painter) { paintMap(painter); });
    addPainting("overlay", axisRect(), [this](QPainter& painter) { paintCurrent(painter); });
    connect(this, &QCustomPlot::beforeReplot, this, &MapPlot::keepWithinField);
    MapPlot::restyle();
}

void MapPlot::setMap(std::shared_ptr<const StudyMap> map) {
    const bool isSamePlane = map && map_ && map->space == map_->space && map->analysis->study == map_->analysis->study;
    map_ = std::move(map);
    if (!isSamePlane) resetView();
    restyle();
}

void MapPlot::setLayers(const MapLayers& layers) {
    layers_ = layers;
    restyle();
}

void MapPlot::setSamples(Rows shown, const RejectPoint& reject) {
    shown_ = std::move(shown);
    reject_ = reject;
    restyle();
}

void MapPlot::setCurrent(std::optional<std::size_t> row) {
    current_ = row;
    layer("overlay")->replot();
}

void MapPlot::resetView() {
    if (!map_) return;
    xAxis->setRange(map_->view.low.x, map_->view.high.x);
    yAxis->setRange(map_->view.low.y, map_->view.high.y);
    if (map_->space == MapSpace::Input) {  // a circle in the input should look round
        const QSizeF area = QSizeF(size() - QSize(70, 90)).expandedTo({1, 1});
        const QSizeF range = area.scaled(map_->view.width(), map_->view.height(), Qt::KeepAspectRatioByExpanding);
        xAxis->setRange(xAxis->range().center(), range.width(), Qt::AlignCenter);
        yAxis->setRange(yAxis->range().center(), range.height(), Qt::AlignCenter);
    }
    replot(rpQueuedReplot);
}

void MapPlot::keepWithinField() {
    if (!map_ || !map_->field) return;
    const Bounds& bounds = map_->field->grid.bounds;
    xAxis->setRange(xAxis->range().bounded(bounds.low.x, bounds.high.x));
    yAxis->setRange(yAxis->range().bounded(bounds.low.y, bounds.high.y));
}

MapFrame MapPlot::frame() const {
    const QPointF origin(xAxis->coordToPixel(0), yAxis->coordToPixel(0));
    const QRect area = axisRect()->rect();
    return {area, QTransform(area.width() / xAxis->range().size(), 0, 0, -area.height() / yAxis->range().size(),
                             origin.x(), origin.y())};
}

std::optional<std::size_t> MapPlot::sampleAt(QPointF pixel) const {
    if (!map_ || !layers_.samples) return std::nullopt;
    const MapFrame visible = frame();
    std::optional<std::size_t> nearest;
    double least = kReach * kReach;
    for (const std::size_t row : shown_) {
        if (row >= map_->positions.rows()) continue;
        const QPointF offset = visible.pixelOf(*map_, row) - pixel;
        if (QPointF::dotProduct(offset, offset) >= least) continue;
        least = QPointF::dotProduct(offset, offset);
        nearest = row;
    }
    return nearest;
}

void MapPlot::paintMap(QPainter& painter) const {
    if (!map_) return;
    if (map_->field && layers_.regions) paintRegions(painter, frame(), *map_->field);
    if (layers_.samples) paintSamples(painter, frame(), *map_, shown_, reject_);
    if (map_->field && layers_.contours) paintContours(painter, frame(), *map_->field, layers_.contourClass);
    if (!layers_.samples || shown_.size() >= kLeastSamplesUnderNames) paintClassNames(painter, frame(), *map_);
}

void MapPlot::paintCurrent(QPainter& painter) const {
    if (!map_ || !current_ || *current_ >= map_->positions.rows()) return;
    // A sample that is out of view gets a dotted ring at the nearest edge.
    const QPointF place = frame().pixelOf(*map_, *current_);
    const QRectF area = frame().area;
    const QPointF centre(qBound(area.left(), place.x(), area.right()), qBound(area.top(), place.y(), area.bottom()));
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen :
         {QPen(theme().panel, 5), QPen(theme().text, 2, centre == place ? Qt::SolidLine : Qt::DotLine)}) {
        painter.setPen(pen);
        painter.drawEllipse(centre, 8, 8);
    }
}

Legend MapPlot::makeKey() const {
    Legend key;
    if (!map_) return key;
    const Study& study = *map_->analysis->study;
    const auto addMarker = [&](const QString& name, int label) {
        key.add(name, 10,
                [label](QPainter& painter, const QRectF& area) { paintMarker(painter, area.center(), label, 4); });
    };
    for (int k = 0; k < study.classCount() && study.classCount() <= kMostClassesInKey; ++k)
        addMarker(text(study.classes[k]), k);
    const auto isForeign = [&](std::size_t row) { return row < study.size() && study.labels[row] == kOutOfDomain; };
    if (std::any_of(shown_.begin(), shown_.end(), isForeign)) addMarker("foreign", kOutOfDomain);
    if (reject_.rejected > 0) {
        key.add("rejected", 10, [](QPainter& painter, const QRectF& area) {
            painter.strokePath(markerShape(0, 3.5).translated(area.center()), QPen(theme().text, 1));
        });
    }
    if (map_->field && layers_.regions) addRegionsToKey(key, *map_->field);
    if (map_->field && layers_.contours) {
        key.add("how possible a class is, 0 to 1", 18, [](QPainter& painter, const QRectF& area) {
            painter.fillRect(area.adjusted(0, 5, 0, -5), theme().classColour(0));
        });
    }
    return key;
}

void MapPlot::restyle() {
    const auto names = map_ ? axisNames(map_->space) : std::pair<QString, QString>();
    xAxis->setLabel(names.first);
    yAxis->setLabel(names.second);
    axisRect()->setVisible(map_ != nullptr);
    setKey(makeKey());
    Plot::restyle();
}

void MapPlot::resizeEvent(QResizeEvent* event) {
    if (map_ && map_->space == MapSpace::Input) resetView();
    Plot::resizeEvent(event);
}

}  // namespace beliefscope::ui
