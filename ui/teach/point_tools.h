#pragma once

#include "ui/map/map_plot.h"
#include "ui/teach/playground.h"

namespace beliefscope::ui {

enum class Tool { Probe, Paint, Move, Erase };

/// Handles the mouse in the playground's input space. With the probe tool, a click places the probe, dragging the probe
/// moves it, and any other drag pans. Shift and the arrow keys also move the probe.
class PointTools : public QObject {
public:
    PointTools(MapPlot& plot, Playground& playground);
    void setTool(Tool tool);
    void setPaintedClass(int label) { label_ = label; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void press(const QMouseEvent* event);
    void move(const QMouseEvent* event);
    void release(const QMouseEvent* event);
    bool nudgeProbe(const QKeyEvent* event);
    void apply(QPointF pixel);
    void spray(QPointF pixel);
    std::optional<std::size_t> pointAt(QPointF pixel) const;
    void paintBrush(QPainter& painter) const;

    MapPlot& plot_;
    Playground& playground_;
    Tool tool_ = Tool::Probe;
    int label_ = 0;
    bool isDragging_ = false;
    std::optional<std::size_t> carried_;
    QPointF last_;
    std::optional<QPointF> hovered_;
    std::mt19937 random_;
};

}  // namespace beliefscope::ui
