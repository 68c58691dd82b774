#pragma once

#include "ui/map/map_plot.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The mouse on a study's map. Hovering shows the beliefs under it in the inspector; a click selects a sample; a double
/// click on a region leads to the samples that got its set; and a drag with Shift is a lasso.
class MapPointer : public QObject {
    Q_OBJECT

public:
    MapPointer(MapPlot& plot, Workspace& workspace);
    /// Any drag is then a lasso.
    void setLassoing(bool isLassoing);

signals:
    void lassoed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isOnMap(QPointF pixel) const;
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
