#include "ui/cluster/cluster_plot.h"

#include "ui/map/annotations.h"
#include "ui/map/map_colours.h"
#include "ui/map/map_key.h"
#include "ui/plots/dot_layer.h"
#include "ui/plots/figure_file.h"
#include "ui/plots/marker_stamp.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

using Kind = ClusterLayer::Kind;
constexpr int kFieldSide = 200;
constexpr double kReach = 9;
constexpr std::size_t kMostInPie = 4;
constexpr int kMostInKey = 12;

QPen hullPen(const QColor& colour, bool isUpper) {
    return {colour, isUpper ? 1.2 : 1.8, isUpper ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

QPen linkPen(bool isMust) {
    return {isMust ? theme().accent : theme().alarm, 2.4, isMust ? Qt::SolidLine : Qt::DotLine, Qt::RoundCap};
}

}  // namespace

ClusterPlot::ClusterPlot(ClusterState& state, Background& background) : state_(state) {
    setObjectName("clusterPlot");
    setAccessibleName("Clusters");
    setAccessibleDescription("Page Down and Page Up go through the samples.");
    markAsFigure(*this);
    background.watch(lane_);
    addPainting("main", axisRect(), [this](QPainter& painter) {
        if (!state_.collection()) return;
        painter.setRenderHint(QPainter::SmoothPixmapTransform);
        if (hasField()) painter.drawImage(frame().pixelsOf(fieldBounds_), field_);
        paintHulls(painter);
        paintSamples(painter);
        paintPrototypes(painter);
    });
    addPainting("overlay", axisRect(), [this](QPainter& painter) { paintOverlay(painter); });
    connect(&state, &ClusterState::collectionChanged, this, &ClusterPlot::followCollection);
    connect(&state, &ClusterState::findingsChanged, this, &ClusterPlot::followFindings);
    for (const auto signal : {&ClusterState::selectionChanged, &ClusterState::settingsChanged})
        connect(&state, signal, this, [this] { replot(rpQueuedReplot); });
    connect(this, &PlanePlot::viewChanged, this, &ClusterPlot::requestField);
}

void ClusterPlot::setTool(Tool tool) {
    tool_ = tool;
    linkFrom_.reset();
    setCursor(tool == Tool::Select ? Qt::ArrowCursor : Qt::CrossCursor);
}

void ClusterPlot::followCollection() {
    linkFrom_.reset();
    values_.clear();
    if (!state_.collection()) return;
    const Collection& collection = *state_.collection();
    xAxis->setLabel(text(collection.axisNames.first));
    yAxis->setLabel(text(collection.axisNames.second));
    const Bounds bounds = boundsOf(collection.positions, 0).scaled(1.12);
    // Both axes share a scale, because distances are what is clustered, unless that would flatten the points to a line.
    setHome(bounds, std::max(bounds.width(), bounds.height()) < 5 * std::min(bounds.width(), bounds.height()));
    frameView();
}

void ClusterPlot::followFindings() {
    values_.clear();
    if (state_.findings() && state_.layer().hasValues())
        values_ = valuesOf(state_.layer(), state_.findings()->partition());
    field_ = {};
    lane_.cancel();
    restyle();
}

void ClusterPlot::restyle() {
    showKey();
    requestField();
    PlanePlot::restyle();
}

void ClusterPlot::requestField() {
    const auto& findings = state_.findings();
    if (!findings || !findings->clustering.place || !state_.layer().hasValues()) return;
    lane_.follow(
        [this, findings, layer = state_.layer(), grid = Grid{view(), kFieldSide}](const Job&, const JobLane::Post&) {
            return [this, grid, values = valuesOf(layer, findings->placedAt(grid.centres()))] {
                field_ = QImage(kFieldSide, kFieldSide, QImage::Format_Indexed8);
                field_.setColorCount(256);
                for (int level = 0; level < 256; ++level) field_.setColor(level, shadeOf(level / 255.0).rgb());
                for (int cell = 0; cell < kFieldSide * kFieldSide; ++cell)
                    field_.setPixel(cell % kFieldSide, kFieldSide - 1 - cell / kFieldSide,
                                    std::clamp(qRound(255 * values[cell]), 0, 255));
                fieldBounds_ = grid.bounds;
                replot(rpQueuedReplot);
            };
        });
}

QColor ClusterPlot::shadeOf(double value) const {
    // The colour is stronger on single samples than over a whole plane.
    const QColor colour = state_.layer().set.size() == 1 ? theme().classColour(state_.layer().set.classes().front())
                          : theme().isDark               ? QColor(0xaab6d4)
                                                         : QColor(0x39466a);
    return theme().tint(colour, (state_.findings() && state_.findings()->clustering.place ? 0.7 : 1) * value);
}

void ClusterPlot::showKey() {
    const auto& findings = state_.findings();
    const ClusterLayer& layer = state_.layer();
    if (!findings) return setKey({});
    if (layer.kind == Kind::Classes) return setKey(keyOfClasses(findings->collection->classes));
    Legend key;
    const int clusters = findings->settings.clusters;
    const auto addMarker = [&](const QString& name, const std::vector<int>& labels) {
        key.add(name, 10,
                [labels](QPainter& painter, const QRectF& area) { paintMarkers(painter, area.center(), labels, 4); });
    };
    if (layer.hasValues()) {
        const QString what = layer.kind == Kind::Mass    ? "mass on "
                             : layer.kind == Kind::Fuzzy ? "membership of "
                                                         : "possibility of ";
        key.add("0 to 1: " + what + text(nameOfClusters(layer.set, clusters)), 70,
                [this](QPainter& painter, const QRectF& area) {
                    QLinearGradient scale(area.topLeft(), area.topRight());
                    scale.setStops({{0, shadeOf(0)}, {1, shadeOf(1)}});
                    painter.setPen(theme().grip);
                    painter.setBrush(scale);
                    painter.drawRect(area);
                });
    }
    for (int k = 0; k < clusters && clusters <= kMostInKey && !layer.hasValues(); ++k)
        addMarker(QString("cluster %1").arg(k + 1), {k});
    if (layer.kind == Kind::Rough) {
        addMarker("one of several", {0, 1});
        addMarker("outlier", {kOutOfDomain});
        key.addLine("surely in it (lower approximation)", hullPen(theme().muted, false));
        key.addLine("perhaps in it (upper)", hullPen(theme().muted, true));
    }
    for (const bool isMust : {true, false}) {
        if (std::ranges::count(findings->settings.links, isMust, &Link::isMust) > 0)
            key.addLine(isMust ? "must-link" : "cannot-link", linkPen(isMust));
    }
    setKey(std::move(key));
}

QPointF ClusterPlot::pixelOf(std::size_t row) const {
    return frame().pixelOf(pointOf(state_.collection()->positions, row));
}

std::vector<int> ClusterPlot::markersOf(std::size_t row) const {
    const auto& findings = state_.findings();
    if (!findings) return {kUnlabelled};
    if (state_.layer().kind == Kind::Classes) return {findings->collection->labels[row]};
    if (state_.layer().kind == Kind::Hard) return {findings->partition().hard(row)};
    std::vector<int> markers = findings->rough(state_.rule()).sets[row].toVector();
    markers.resize(std::clamp<std::size_t>(markers.size(), 1, kMostInPie), kOutOfDomain);
    return markers;
}

void ClusterPlot::paintHulls(QPainter& painter) const {
    if (!state_.findings() || state_.layer().kind != Kind::Rough) return;
    const RoughPartition& rough = state_.findings()->rough(state_.rule());
    for (const bool isUpper : {true, false}) {
        for (int k = 0; k < std::ssize(rough.lowerHulls); ++k) {
            QPolygonF hull;
            for (const Point& corner : (isUpper ? rough.upperHulls : rough.lowerHulls)[k])
                hull << frame().pixelOf(corner);
            QColor fill = theme().classColour(k);
            painter.setPen(hullPen(fill, isUpper));
            fill.setAlphaF(isUpper ? 0 : 0.12F);
            painter.setBrush(fill);
            painter.drawPolygon(hull);
        }
    }
}

void ClusterPlot::paintSamples(QPainter& painter) const {
    const Matrix<float>& positions = state_.collection()->positions;
    const double radius = positions.rows() > 3000 ? 2.2 : positions.rows() > 100 ? 3.6 : 5.5;
    const MapFrame visible = frame();
    if (positions.rows() > kMostMarkers) {
        DotLayer dots(visible.area);
        const int ofValues = state_.layer().set.size() == 1 ? state_.layer().set.classes().front() : kOutOfDomain;
        for (std::size_t row = 0; row < positions.rows(); ++row) {
            const QPointF pixel = visible.pixelOf(pointOf(positions, row));
            if (values_.empty()) dots.put(pixel, row, markersOf(row).front());
            if (!values_.empty()) dots.put(pixel, row, ofValues, 20 + static_cast<int>(235 * values_[row]));
        }
        return dots.paint(painter);
    }
    MarkerStamp stamps(painter, radius);
    painter.setPen(QPen(theme().text, 0.7));
    for (std::size_t row = 0; row < positions.rows(); ++row) {
        const QPointF pixel = visible.pixelOf(pointOf(positions, row));
        if (!QRectF(visible.area).contains(pixel)) continue;
        if (state_.findings() && values_.empty()) {
            stamps.stamp(pixel, markersOf(row), false);
        } else {
            painter.setBrush(shadeOf(values_.empty() ? 0 : values_[row]));
            painter.drawEllipse(pixel, radius, radius);
        }
    }
}

void ClusterPlot::paintPrototypes(QPainter& painter) const {
    if (!state_.findings() || state_.layer().kind == Kind::Classes) return;
    const Matrix<float> positions = state_.findings()->prototypePositions();
    for (std::size_t k = 0; k < positions.rows(); ++k) {
        // The label is drawn beside the prototype, so that it does not hide the most typical sample.
        const QPointF pixel = frame().pixelOf(pointOf(positions, k));
        painter.setPen(QPen(theme().text, 1.5));
        painter.drawLines({QLineF(pixel - QPointF(6, 0), pixel + QPointF(6, 0)),
                           QLineF(pixel - QPointF(0, 6), pixel + QPointF(0, 6))});
        paintTag(painter, pixel + QPointF(14, -14), QString::number(k + 1), fontOfSize(11, QFont::DemiBold),
                 theme().panel, theme().text);
    }
}

void ClusterPlot::paintOverlay(QPainter& painter) const {
    if (!state_.collection()) return;
    for (const Link& link : state_.settings().links) {
        painter.setPen(linkPen(link.isMust));
        if (findClusterMethod(state_.settings().method).takesLinks)
            painter.drawLine(pixelOf(link.first), pixelOf(link.second));
    }
    if (isFigure()) return;
    painter.setPen(linkPen(tool_ == Tool::MustLink));
    if (linkFrom_) painter.drawLine(pixelOf(*linkFrom_), pointer_);
    if (const auto row = state_.current()) paintRing(painter, frame(), pixelOf(*row), 9);
    if (const auto probe = state_.probe()) paintRing(painter, frame(), frame().pixelOf(*probe), 9);
}

std::optional<std::size_t> ClusterPlot::sampleAt(QPointF pixel) const {
    if (!state_.collection()) return std::nullopt;
    const MapFrame visible = frame();
    std::optional<std::size_t> nearest;
    double least = tool_ == Tool::Select ? kReach : 2 * kReach;
    for (std::size_t row = 0; row < state_.collection()->size(); ++row) {
        const QPointF offset = visible.pixelOf(pointOf(state_.collection()->positions, row)) - pixel;
        if (QPointF::dotProduct(offset, offset) >= least * least) continue;
        least = std::hypot(offset.x(), offset.y());
        nearest = row;
    }
    return nearest;
}

void ClusterPlot::mousePressEvent(QMouseEvent* event) {
    pressed_ = pointer_ = event->position();
    const auto row = tool_ == Tool::Select || event->button() != Qt::LeftButton ? std::nullopt : sampleAt(pressed_);
    if (!linkFrom_) linkFrom_ = row;  // otherwise this is the second of two clicks
    if (!linkFrom_) PlanePlot::mousePressEvent(event);
}

void ClusterPlot::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    if (!linkFrom_) return PlanePlot::mouseMoveEvent(event);
    layer("overlay")->replot();
}

void ClusterPlot::mouseReleaseEvent(QMouseEvent* event) {
    const auto row = sampleAt(event->position());
    if (linkFrom_) {
        if (row == linkFrom_) return state_.select(*row);
        const std::size_t from = *std::exchange(linkFrom_, std::nullopt);
        if (row) state_.link({from, *row, tool_ == Tool::MustLink});
        return replot(rpQueuedReplot);
    }
    PlanePlot::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || QLineF(pressed_, event->position()).length() > 3) return;
    if (row) return state_.select(*row);
    if (axisRect()->rect().contains(event->pos())) state_.setProbe(frame().pointAt(event->position()));
}

void ClusterPlot::keyPressEvent(QKeyEvent* event) {
    const bool steps = event->key() == Qt::Key_PageDown || event->key() == Qt::Key_PageUp;
    if (event->key() == Qt::Key_Home) return frameView();
    if (!steps || !state_.collection()) return PlanePlot::keyPressEvent(event);
    const std::size_t count = state_.collection()->size();
    state_.select((state_.current().value_or(0) + (event->key() == Qt::Key_PageDown ? 1 : count - 1)) % count);
}

}  // namespace beliefscope::ui
