#pragma once

#include "core/workbench/charts.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// Draws any Chart. Hovering over a spot shows its tooltip. A spot is picked by a click, or by the arrow keys and
/// Enter.
class ChartPlot : public Plot {
    Q_OBJECT

public:
    ChartPlot();

    void display(Chart chart);
    /// Lets the user move the marker, by dragging or by the arrow keys.
    void setMarkerMovable(bool isMovable);
    const Chart& chart() const { return chart_; }
    QRectF areaOf(const Bounds& bounds) const;

signals:
    void picked(const beliefscope::ChartSpot& spot);
    void markerMoved(double place);

protected:
    void restyle() override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void keyPressEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* /*event*/) override { pointAt(std::nullopt); }

private:
    QPen penOf(const ChartSeries& series) const;
    void paintCells(QPainter& painter) const;
    void paintBars(QPainter& painter) const;
    void paintLines(QPainter& painter) const;
    void paintPointer(QPainter& painter) const;
    void pointAt(std::optional<std::size_t> spot);
    void pick();
    void moveMarker(double place);

    Chart chart_;
    std::optional<std::size_t> pointed_;
    bool isMarkerMovable_ = false;
    /// Where the user last put the marker. The chart may only be able to put it nearby.
    std::optional<double> wantedPlace_;
};

}  // namespace beliefscope::ui
