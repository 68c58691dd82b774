#pragma once

#include "ui/cluster/cluster_state.h"
#include "ui/plots/belief_bars.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

class GroupList;

/// Shows the clustering's figures, its groups, and the masses of one sample or new point.
class ClusterInspector : public QWidget {
public:
    explicit ClusterInspector(ClusterState& state);

private:
    void displayFigures();
    void displaySelection();

    ClusterState& state_;
    QLabel* figures_ = named(makeParagraph({}), "clusterFigures");
    GroupList* groups_;
    QWidget* picture_;
    QLabel* headline_ = named(makeParagraph({}, "heading"), "clusterHeadline");
    QLabel* origin_ = makeParagraph({}, "note");
    BeliefBars* bars_ = named(new BeliefBars, "clusterBars");
    QLabel* partitions_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
