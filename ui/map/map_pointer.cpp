#include "ui/map/map_pointer.h"

#include "ui/style/theme.h"

namespace beliefscope::ui {

MapPointer::MapPointer(MapPlot& plot, Workspace& workspace)
    : QObject(&plot), plot_(plot), selection_(workspace.selection), session_(workspace.session) {
    plot.installEventFilter(this);
    plot.addOverlay([this](QPainter& painter) { paintLasso(painter); });
    connect(&plot, &QCustomPlot::mousePress, this, &MapPointer::press);
    connect(&plot, &QCustomPlot::mouseMove, this, &MapPointer::move);
    connect(&plot, &QCustomPlot::mouseRelease, this, &MapPointer::release);
    connect(&plot, &QCustomPlot::mouseDoubleClick, this, &MapPointer::openRegion);
    connect(&plot, &QCustomPlot::mouseWheel, this, [this] { selection_.setStandIn({}); });
}

void MapPointer::setLassoing(bool isLassoing) {
    isLassoing_ = isLassoing;
    plot_.setCursor(isLassoing ? Qt::CrossCursor : Qt::ArrowCursor);
}

bool MapPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) selection_.setStandIn({});
    return false;
}

std::optional<Subject> MapPointer::subjectAt(QPointF pixel) const {
    if (!isOnMap(pixel) || !plot_.map()->analysis || plot_.map()->analysis->study != session_.study())
        return std::nullopt;
    const StudyMap& map = *plot_.map();
    if (const auto row = plot_.sampleAt(pixel))
        return Subject{.explanation = explainSample(*map.analysis, *row), .row = row, .analysis = map.analysis};
    const Point point = plot_.frame().pointAt(pixel);
    return Subject{.explanation = explainPoint(map, point),
                   .point = point,
                   .nearest = plot_.nearestSample(pixel),
                   .analysis = map.analysis};
}

void MapPointer::press(const QMouseEvent* event) {
    pressedAt_ = event->position();
    const bool startsLasso =
        event->button() == Qt::LeftButton && (isLassoing_ || event->modifiers().testFlag(Qt::ShiftModifier));
    plot_.setInteraction(QCP::iRangeDrag, !startsLasso);
    lasso_.clear();
    if (startsLasso) lasso_ << pressedAt_;
}

void MapPointer::move(const QMouseEvent* event) {
    if (!lasso_.isEmpty()) {
        lasso_ << event->position();
        plot_.updateOverlay();
    } else if (event->buttons() == Qt::NoButton) {
        selection_.setStandIn(subjectAt(event->position()));
    }
}

void MapPointer::release(const QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    if (lasso_.boundingRect().width() + lasso_.boundingRect().height() > 6) return closeLasso();
    lasso_.clear();
    const auto row = plot_.sampleAt(event->position());
    if (!row || (event->position() - pressedAt_).manhattanLength() > 3) return;
    if (event->modifiers().testFlag(Qt::ControlModifier)) return selection_.pick(*row, Qt::ControlModifier);
    selection_.select(*row);
}

void MapPointer::closeLasso() {
    const QPolygonF outline = std::exchange(lasso_, {});
    plot_.updateOverlay();
    if (!plot_.map()) return;
    const MapLayout& layout = *plot_.map()->layout;
    const MapFrame frame = plot_.frame();
    // A mask answers for a million samples in the time that the polygon takes for a few thousand.
    QImage mask(plot_.size(), QImage::Format_Alpha8);
    mask.fill(0);
    QPainter painter(&mask);
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::black);
    painter.drawPolygon(outline, Qt::WindingFill);
    painter.end();
    const std::span<const uchar> covered(mask.constBits(), mask.sizeInBytes());
    const qsizetype line = mask.bytesPerLine();
    const QSizeF size = mask.size();
    Rows inside;
    inside.reserve(layout.rows.size());
    for (const std::size_t row : layout.rows) {
        const QPointF pixel = frame.pixelOf(layout, row);
        const bool isOnMask = pixel.x() >= 0 && pixel.y() >= 0 && pixel.x() < size.width() && pixel.y() < size.height();
        if (isOnMask && covered[static_cast<int>(pixel.y()) * line + static_cast<int>(pixel.x())] != 0)
            inside.push_back(row);
    }
    selection_.lasso(std::move(inside));
    emit lassoed();
}

void MapPointer::openRegion(const QMouseEvent* event) {
    if (const auto row = plot_.sampleAt(event->position())) {
        selection_.select(*row);
        emit selection_.closerLookWanted();
    } else if (isOnMap(event->position()) && session_.analysis() && plot_.map()->analysis == session_.analysis()) {
        const JudgedPoints judged = judgePoints(*plot_.map(), asRow(plot_.frame().pointAt(event->position())));
        const auto decided = judged.decisions.set(0);
        const auto& level = plot_.colours().level();
        if (!level || level->isOfClasses() || decided.empty()) return selection_.leadTo({.decided = ClassSet(decided)});
        Rows members = plot_.map()->layout->rows;
        std::erase_if(members, [&](std::size_t member) {
            return level->partOfClass[session_.analysis()->topClass(member)] != level->partOfClass[decided.front()];
        });
        selection_.leadToRows(std::move(members));
    }
}

void MapPointer::paintLasso(QPainter& painter) const {
    QColor fill = theme().accent;
    fill.setAlpha(40);
    painter.setPen(QPen(theme().text, 1.5, Qt::DashLine));
    painter.setBrush(fill);
    painter.drawPolygon(lasso_, Qt::WindingFill);
}

}  // namespace beliefscope::ui
