#pragma once

#include "ui/plots/map_plot.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The mouse on a map. Hovering shows the beliefs under it in the inspector; a click selects a sample, and a double
/// click on a region leads to the samples that got its set.
class MapPointer : public QObject {
    Q_OBJECT

public:
    MapPointer(MapPlot& plot, Workspace& workspace);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    std::optional<std::size_t> cellAt(QPointF pixel) const;
    std::optional<Subject> subjectAt(QPointF pixel) const;
    void release(QPointF pixel);
    void openRegion(QPointF pixel);

    MapPlot& plot_;
    Workspace& workspace_;
    QPointF pressedAt_;
};

}  // namespace beliefscope::ui
