#pragma once

#include <QDialog>
#include <QProgressBar>

#include "core/project/project.h"
#include "ui/state/job_lane.h"
#include "ui/train/train_form.h"

namespace beliefscope::ui {

class ChartPlot;

/// The dialog that does what `beliefscope train` does, with live curves and a Cancel button.
class TrainDialog : public QDialog {
    Q_OBJECT

public:
    explicit TrainDialog(QWidget* parent);

    TrainForm& form() { return *form_; }
    bool isBusy() const { return lane_.isBusy(); }
    void accept() override;
    /// Stops training if it is running, and otherwise closes the dialog.
    void reject() override;

signals:
    void projectWanted(const beliefscope::Project& project);

private:
    void start(const TrainingRequest& request);
    void displayCurves(const TrainingReport& report);
    void finish(const TrainingRequest& request, const TrainingReport& report);
    void displayActivity();
    void say(const QString& words, const char* role);

    TrainForm* form_ = new TrainForm;
    ChartPlot* loss_;
    ChartPlot* accuracy_;
    ChartPlot* baseRates_;
    QProgressBar* progress_ = new QProgressBar;
    QLabel* stage_ = makeLabel({}, "note");
    QLabel* message_ = named(makeParagraph({}), "trainMessage");
    QPushButton* cancel_ = makeButton("Close", "cancelTraining");
    QPushButton* open_ = makeButton("Open the model", "openTrained");
    QPushButton* start_ = makeButton("Train", "confirmTraining");
    fs::path warnedOf_;  ///< a file that the user has been told would be replaced
    Project trained_;
    JobLane lane_;
};

}  // namespace beliefscope::ui
