#pragma once

#include "ui/cluster/cluster_state.h"
#include "ui/map/plane_plot.h"

namespace beliefscope::ui {

/// The samples in their plane, with the hulls or the mass map of their clusters. A click selects one or places a new
/// point, and with a link tool a drag joins two.
class ClusterPlot : public PlanePlot {
public:
    enum class Tool { Select, MustLink, CannotLink };

    ClusterPlot(ClusterState& state, Background& background);

    void setTool(Tool tool);
    QPointF pixelOf(std::size_t row) const;
    bool hasField() const { return !field_.isNull(); }

protected:
    void restyle() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void followCollection();
    void followFindings();
    void requestField();
    void showKey();
    std::optional<std::size_t> sampleAt(QPointF pixel) const;
    QColor shadeOf(double value) const;
    std::vector<int> markersOf(std::size_t row) const;
    void paintHulls(QPainter& painter) const;
    void paintSamples(QPainter& painter) const;
    void paintPrototypes(QPainter& painter) const;
    void paintOverlay(QPainter& painter) const;

    ClusterState& state_;
    Tool tool_ = Tool::Select;
    /// The layer's value for each sample.
    std::vector<float> values_;
    QImage field_;
    Bounds fieldBounds_;
    QPointF pressed_;
    QPointF pointer_;
    std::optional<std::size_t> linkFrom_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
