#pragma once

#include "core/cluster/clustering.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// A Shepard diagram. For some pairs of objects, it plots the conflict between their masses against their
/// dissimilarity.
class ShepardPlot : public Plot {
    Q_OBJECT

public:
    ShepardPlot();

    void display(std::vector<ShepardPoint> pairs);
    const std::vector<ShepardPoint>& pairs() const { return pairs_; }

protected:
    void restyle() override;

private:
    std::vector<ShepardPoint> pairs_;
};

}  // namespace beliefscope::ui
