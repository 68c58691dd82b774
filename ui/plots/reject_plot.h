#pragma once

#include "core/workbench/comparison.h"
#include "ui/plots/method_pen.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// Plots ADA, u65 and mean set size against the rejected share, for several methods. The threshold can be dragged.
class RejectPlot : public Plot {
    Q_OBJECT

public:
    static constexpr double kLargestShare = 0.99;

    RejectPlot();

    /// Shows the analyses' curves. `current` is drawn boldest, with its oracle curve and its values at the threshold.
    void display(std::shared_ptr<const Analysis> current, Analyses others);
    void setShare(double share);

signals:
    void shareDragged(double share);

protected:
    void restyle() override;
    void showEvent(QShowEvent* /*event*/) override { replot(rpQueuedReplot); }
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* /*event*/) override { dragged_ = nullptr; }
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Panel {
        QString title;
        SetScore score;
        QCPAxisRect* area = nullptr;

        QCPAxis* across() const { return area->axis(QCPAxis::atBottom); }
        QCPAxis* up() const { return area->axis(QCPAxis::atLeft); }
    };

    void setUpPanel(Panel& panel);
    void addCurves(const Panel& panel);
    void paintTitle(QPainter& painter, const Panel& panel) const;
    void paintThreshold(QPainter& painter, const Panel& panel) const;
    void requestShare(double share);

    std::array<Panel, 3> panels_;
    std::shared_ptr<const Analysis> current_;
    Analyses others_;
    double share_ = 0;
    const Panel* dragged_ = nullptr;
};

}  // namespace beliefscope::ui
