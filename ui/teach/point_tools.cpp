#include "ui/teach/point_tools.h"

#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

// In pixels.
constexpr double kGrip = 14;
constexpr double kBrushRadius = 16;
constexpr double kSpraySpacing = 3;
constexpr double kNudge = 4;

double distance(QPointF a, QPointF b) {
    return QLineF(a, b).length();
}

}  // namespace

PointTools::PointTools(MapPlot& plot, Playground& playground) : QObject(&plot), plot_(plot), playground_(playground) {
    plot.installEventFilter(this);
    plot.addOverlay([this](QPainter& painter) { paintBrush(painter); });
    connect(&plot, &QCustomPlot::mousePress, this, &PointTools::press);
    connect(&plot, &QCustomPlot::mouseDoubleClick, this, &PointTools::press);
    connect(&plot, &QCustomPlot::mouseMove, this, &PointTools::move);
    connect(&plot, &QCustomPlot::mouseRelease, this, &PointTools::release);
    connect(&playground, &Playground::pointsReplaced, this, [this] { isDragging_ = false; });
}

void PointTools::setTool(Tool tool) {
    tool_ = tool;
    isDragging_ = false;
    plot_.setCursor(tool == Tool::Probe ? Qt::ArrowCursor : tool == Tool::Move ? Qt::OpenHandCursor : Qt::CrossCursor);
}

bool PointTools::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave && std::exchange(hovered_, std::nullopt)) plot_.updateOverlay();
    return event->type() == QEvent::KeyPress && nudgeProbe(static_cast<QKeyEvent*>(event));
}

bool PointTools::nudgeProbe(const QKeyEvent* event) {
    const QPointF way = QMap<int, QPointF>{
        {Qt::Key_Left, {-1, 0}},
        {Qt::Key_Right, {1, 0}},
        {Qt::Key_Up, {0, -1}},
        {Qt::Key_Down,
         {0, 1}}}.value(event->key());
    if (way.isNull() || !event->modifiers().testFlag(Qt::ShiftModifier)) return false;
    playground_.setProbe(plot_.frame().pointAt(plot_.frame().pixelOf(playground_.probe()) + kNudge * way));
    return true;
}

std::optional<std::size_t> PointTools::pointAt(QPointF pixel) const {
    const MapFrame frame = plot_.frame();
    std::optional<std::size_t> nearest;
    double least = kGrip;
    for (std::size_t row = 0; row < playground_.points().size(); ++row) {
        const double away = distance(pixel, frame.pixelOf(pointOf(playground_.points().training.points, row)));
        if (away < least) nearest = row;
        least = std::min(least, away);
    }
    return nearest;
}

void PointTools::press(const QMouseEvent* event) {
    last_ = event->position();
    carried_ = tool_ == Tool::Move ? pointAt(last_) : std::nullopt;
    const bool isOnProbe = distance(last_, plot_.frame().pixelOf(playground_.probe())) < kGrip;
    isDragging_ = event->button() == Qt::LeftButton && plot_.frame().area.contains(last_.toPoint()) &&
                  (tool_ == Tool::Probe ? isOnProbe : tool_ != Tool::Move || carried_);
    plot_.setInteraction(QCP::iRangeDrag, !isDragging_);
    if (!isDragging_ || tool_ == Tool::Probe) return;
    playground_.remember();
    if (tool_ == Tool::Paint)
        playground_.edit([&](PointSet& points) { points.add(plot_.frame().pointAt(last_), label_); });
    if (tool_ == Tool::Erase) apply(last_);
}

void PointTools::move(const QMouseEvent* event) {
    if (isDragging_) apply(event->position());
    if (tool_ != Tool::Paint && tool_ != Tool::Erase) return;
    hovered_ = event->position();
    plot_.updateOverlay();
}

void PointTools::release(const QMouseEvent* event) {
    const bool isClick = event->button() == Qt::LeftButton && distance(event->position(), last_) < 3;
    if (tool_ == Tool::Probe && isClick && plot_.frame().area.contains(last_.toPoint())) apply(event->position());
    isDragging_ = false;
}

void PointTools::apply(QPointF pixel) {
    const MapFrame frame = plot_.frame();
    if (!frame.area.contains(pixel.toPoint())) return;
    const QRectF brush = QRectF(pixel, pixel).adjusted(-kBrushRadius, -kBrushRadius, kBrushRadius, kBrushRadius);
    switch (tool_) {
        case Tool::Probe: return playground_.setProbe(frame.pointAt(pixel));
        case Tool::Paint: return spray(pixel);
        case Tool::Erase: return playground_.edit([&](PointSet& points) { points.erase(frame.boundsOf(brush)); });
        case Tool::Move:
            if (carried_ && *carried_ < playground_.points().size())
                playground_.edit([&, row = *carried_](PointSet& points) { points.move(row, frame.pointAt(pixel)); });
    }
}

/// As many points for the length of a stroke however fast it is drawn.
void PointTools::spray(QPointF pixel) {
    const auto count = static_cast<int>(distance(last_, pixel) / kSpraySpacing);
    if (count == 0) return;
    std::normal_distribution<double> scatter(0, kBrushRadius / 2);
    playground_.edit([&](PointSet& points) {
        for (int i = 1; i <= count; ++i) {
            const QPointF onStroke = last_ + (pixel - last_) * i / count;
            points.add(plot_.frame().pointAt(onStroke + QPointF{scatter(random_), scatter(random_)}), label_);
        }
    });
    last_ = pixel;
}

void PointTools::paintBrush(QPainter& painter) const {
    if (!hovered_) return;
    painter.setPen(QPen(tool_ == Tool::Paint ? theme().classColour(label_) : theme().text, 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(*hovered_, kBrushRadius, kBrushRadius);
}

}  // namespace beliefscope::ui
