#pragma once

#include "core/cluster/clustering.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

/// For a sample of the pairs: the conflict between their masses against how unlike they are.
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
