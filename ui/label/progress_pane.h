#pragma once

#include "core/label/learning_curve.h"
#include "ui/plots/chart_plot.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The learning curve, with what it says about more labels and about the user's goal.
class ProgressPane : public QWidget {
    Q_OBJECT

public:
    explicit ProgressPane(Workspace& workspace);
    ChartPlot& chart() { return *chart_; }

signals:
    void measured(const beliefscope::Study& study, const beliefscope::LearningCurve& curve);

protected:
    void showEvent(QShowEvent* /*event*/) override { request(); }

private:
    /// Turns a classifier into a backbone, or back.
    void switchUse();
    void request();
    void display();

    Session& session_;
    LearningCurve curve_;
    /// The model that was last switched, which is known to have classes of its own.
    fs::path classifier_;
    ChartPlot* chart_ = named(new ChartPlot, "learningCurve", "Learning curve");
    QLabel* accuracy_ = named(makeParagraph({}), "labelAccuracy");
    QComboBox* goal_ = makeComboBox("accuracyGoal", "Goal");
    QLabel* needs_ = named(makeParagraph({}, "note"), "labelNeeds");
    QLabel* guarantee_ = named(makeParagraph({}, "caution"), "labelGuarantee");
    QPushButton* retrain_ = makeButton({}, "useAsBackbone");
    JobLane lane_;
};

}  // namespace beliefscope::ui
