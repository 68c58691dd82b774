#pragma once

#include "ui/teach/playground.h"
#include "ui/teach/worked_steps.h"

namespace beliefscope::ui {

/// Shows the worked calculation for the probe, from its logits to the decision.
class WorkingSheet : public QWidget {
public:
    explicit WorkingSheet(const Playground& playground);

    /// These return the two charts. Each is hidden if it does not apply to the method.
    QWidget& bells() const { return *bells_; }
    QWidget& staircase() const { return *staircase_; }

private:
    using Chart = std::function<void(QPainter&, const QRectF&, const WorkedExample&, const Study&)>;

    QWidget* makeChart(const QString& name, Chart chart);
    void display();

    const Playground& playground_;
    WorkedSteps* decision_ = new WorkedSteps("decision");
    QWidget* logits_;
    WorkedSteps* beforeBells_ = new WorkedSteps("beforeBells");
    QWidget* bells_;
    WorkedSteps* ofMethod_ = new WorkedSteps("workingOfMethod");
    QWidget* staircase_;
    WorkedSteps* masses_ = new WorkedSteps("masses");
};

}  // namespace beliefscope::ui
