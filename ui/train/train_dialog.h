#pragma once

#include <QStackedWidget>
#include <QTimer>

#include "core/project/project.h"
#include "ui/opening/preview_pane.h"
#include "ui/train/train_form.h"
#include "ui/widgets/job_dialog.h"

namespace beliefscope::ui {

class ChartPlot;

/// The dialog that does what `beliefscope train` does, with a preview, live curves and a Cancel button.
class TrainDialog : public JobDialog {
    Q_OBJECT

public:
    explicit TrainDialog(QWidget* parent);

    TrainForm& form() { return *form_; }
    void accept() override;
    bool isPreviewing() const { return pause_.isActive() || preview_->isBusy(); }

signals:
    void projectWanted(const beliefscope::Project& project);

private:
    TrainingRequest request() const;
    void requestPreview();
    void start(const TrainingRequest& request);
    void displayCurves(const TrainingReport& report);
    void finish(const TrainingRequest& request, const TrainingReport& report);
    void displayActivity();

    TrainForm* form_ = new TrainForm;
    ChartPlot* loss_;
    ChartPlot* accuracy_;
    ChartPlot* baseRates_;
    ChartPlot* byClass_;
    PreviewPane* preview_ = new PreviewPane;
    /// It shows the preview until the training starts, and then the plots.
    QStackedWidget* side_ = new QStackedWidget;
    QTimer pause_;  ///< the preview waits for typing to stop
    QLabel* stage_ = makeLabel({}, "note");
    QPushButton* cancel_ = makeButton("Close", "cancelTraining");
    QPushButton* open_ = makeButton("Open the model", "openTrained");
    QPushButton* start_ = makeButton("Train", "confirmTraining");
    Project trained_;
};

}  // namespace beliefscope::ui
