#pragma once

#include "ui/map/map_plot.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Handles the mouse on a study's map. Hovering shows the beliefs at that point in the inspector, and a click selects a
/// sample. A double click shows a sample large, or the samples that got a region's set or group. Dragging with Shift
/// draws a lasso.
class MapPointer : public QObject {
    Q_OBJECT

public:
    MapPointer(MapPlot& plot, Workspace& workspace);
    /// While this is on, every drag draws a lasso, even without Shift.
    void setLassoing(bool isLassoing);

signals:
    void lassoed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isOnMap(QPointF pixel) const { return plot_.map() && plot_.frame().area.contains(pixel.toPoint()); }
    std::optional<Subject> subjectAt(QPointF pixel) const;
    void press(const QMouseEvent* event);
    void move(const QMouseEvent* event);
    void release(const QMouseEvent* event);
    void openRegion(const QMouseEvent* event);
    void closeLasso();
    void paintLasso(QPainter& painter) const;

    MapPlot& plot_;
    Selection& selection_;
    const Session& session_;
    QPointF pressedAt_;
    bool isLassoing_ = false;
    QPolygonF lasso_;
};

}  // namespace beliefscope::ui
