#pragma once

#include <QStackedWidget>

#include "ui/cluster/cluster_panel.h"
#include "ui/cluster/cluster_plot.h"
#include "ui/cluster/shepard_plot.h"
#include "ui/state/workspace.h"
#include "ui/widgets/job_notice.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Cluster tab.
class ClusterView : public QWidget {
    Q_OBJECT

public:
    explicit ClusterView(Workspace& workspace);
    ~ClusterView() override;

    void showPanes(bool settings, bool beliefs);
    ClusterState& state() { return state_; }
    ClusterPanel& panel() const { return *panel_; }
    ClusterPlot& plot() const { return *plot_; }
    QWidget& figure() const { return *plots_->currentWidget(); }
    QString problem() const { return notice_->problem(); }

private:
    void followFindings();
    void followSelection();

    ClusterState state_;
    ClusterPanel* panel_;
    ClusterPlot* plot_;
    ShepardPlot* shepard_ = new ShepardPlot;
    QStackedWidget* plots_ = new QStackedWidget;
    QLabel* membersTitle_ = makeLabel({}, "section");
    SampleGrid* members_;
    JobNotice* notice_;
    QWidget* settingsPane_;
    QWidget* beliefsPane_;
};

}  // namespace beliefscope::ui
