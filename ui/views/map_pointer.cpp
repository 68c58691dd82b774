#include "ui/views/map_pointer.h"

namespace beliefscope::ui {

MapPointer::MapPointer(MapPlot& plot, Workspace& workspace) : QObject(&plot), plot_(plot), workspace_(workspace) {
    plot.installEventFilter(this);
    connect(&plot, &QCustomPlot::mousePress, this, [this](QMouseEvent* event) { pressedAt_ = event->position(); });
    connect(&plot, &QCustomPlot::mouseRelease, this, [this](QMouseEvent* event) { release(event->position()); });
    connect(&plot, &QCustomPlot::mouseDoubleClick, this, [this](QMouseEvent* event) { openRegion(event->position()); });
    connect(&plot, &QCustomPlot::mouseWheel, this, [this] { workspace_.selection.setStandIn({}); });
    connect(&plot, &QCustomPlot::mouseMove, this, [this](QMouseEvent* event) {
        if (event->buttons() == Qt::NoButton) workspace_.selection.setStandIn(subjectAt(event->position()));
    });
}

bool MapPointer::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::Hide) workspace_.selection.setStandIn({});
    return false;
}

std::optional<std::size_t> MapPointer::cellAt(QPointF pixel) const {
    const auto& map = plot_.map();
    if (!map || !map->field || !plot_.frame().area.contains(pixel.toPoint())) return std::nullopt;
    return map->field->grid.cellAt(plot_.frame().pointAt(pixel));
}

std::optional<Subject> MapPointer::subjectAt(QPointF pixel) const {
    const auto& analysis = workspace_.session.analysis();
    if (const auto row = plot_.sampleAt(pixel)) return Subject{explainSample(*analysis, *row), row};
    const auto cell = cellAt(pixel);
    if (!cell || plot_.map()->analysis != analysis) return std::nullopt;
    const Field& field = *plot_.map()->field;
    return Subject{
        explain(*analysis, field.beliefs, field.decisions, *cell, kUnlabelled), {}, field.grid.centreOf(*cell)};
}

void MapPointer::release(QPointF pixel) {
    const bool wasDragged = (pixel - pressedAt_).manhattanLength() > 3;
    const auto row = plot_.sampleAt(pixel);
    if (row && !wasDragged) workspace_.selection.select(*row);
}

void MapPointer::openRegion(QPointF pixel) {
    if (const auto row = plot_.sampleAt(pixel)) {
        workspace_.selection.leadTo(workspace_.selection.filter());
        workspace_.selection.select(*row);
    } else if (const auto cell = cellAt(pixel)) {
        workspace_.selection.leadTo({.decided = ClassSet(plot_.map()->field->decisions.set(*cell))});
    }
}

}  // namespace beliefscope::ui
