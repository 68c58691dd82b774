#pragma once

#include <QStackedWidget>

#include "ui/cluster/cluster_panel.h"
#include "ui/cluster/cluster_plot.h"
#include "ui/cluster/shepard_plot.h"
#include "ui/widgets/job_notice.h"
#include "ui/widgets/page_view.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

/// The Cluster page.
class ClusterView : public PanedPage {
public:
    explicit ClusterView(Workspace& workspace);
    ~ClusterView() override;

    void enter(const std::string& /*id*/) override { state_.start(); }
    void stage(const Scene& scene) override { state_.stage(scene); }

    QWidget& figure() override { return *plots_->currentWidget(); }
    QWidget& mainView() override { return members_->isHidden() ? figure() : *members_; }
    QString problem() const override { return notice_->problem(); }

    ClusterState& state() { return state_; }
    ClusterPanel& panel() const { return *panel_; }
    ClusterPlot& plot() const { return *plot_; }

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
};

}  // namespace beliefscope::ui
