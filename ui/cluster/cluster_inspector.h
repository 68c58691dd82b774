#pragma once

#include "ui/cluster/cluster_state.h"
#include "ui/plots/belief_bars.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

class GroupList;

/// Shows the clustering's figures, its groups, and the masses of one sample or new point.
class ClusterInspector : public QWidget {
    Q_OBJECT

public:
    explicit ClusterInspector(ClusterState& state);

private:
    void displayFigures();
    void displaySelection();

    ClusterState& state_;
    QLabel* figures_ = makeParagraph({});
    GroupList* groups_;
    QWidget* picture_;
    QLabel* headline_ = makeParagraph({}, "heading");
    QLabel* origin_ = makeParagraph({}, "note");
    BeliefBars* bars_ = new BeliefBars;
    QLabel* partitions_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
