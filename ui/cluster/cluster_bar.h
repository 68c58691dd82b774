#pragma once

#include <QButtonGroup>

#include "ui/cluster/cluster_plot.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The controls above the Cluster page's plot. They choose what it shows and what the mouse does.
class ClusterBar : public QWidget {
public:
    ClusterBar(ClusterState& state, ClusterPlot& plot);

private:
    void apply();
    void display();

    ClusterState& state_;
    ClusterPlot& plot_;
    QComboBox* kind_ = makeComboBox("clusterLayer", "What is shown");
    QComboBox* set_ = makeComboBox("clusterSet", "Of which clusters");
    QComboBox* rule_ = makeComboBox("roughRule", "How each sample gets its set");
    /// The sets that `set_` lists.
    std::vector<ClassSet> sets_;
    QButtonGroup tools_;
    QPushButton* clear_ = makeButton("Clear", "clearLinks", "flat");
};

}  // namespace beliefscope::ui
