#pragma once

#include "core/teach/live_network.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// A plot of the loss at each training step so far.
class LossPlot : public Plot {
    Q_OBJECT

public:
    LossPlot();
    void display(const LossHistory& history);

protected:
    void restyle() override;

private:
    void showKey();

    Legend key_;
    QCPGraph* training_ = addGraph();
    QCPGraph* test_ = addGraph();
    QCPGraph* centre_ = addGraph();
};

}  // namespace beliefscope::ui
