#pragma once

#include <QProgressBar>

#include "ui/state/job_lane.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// For a view that runs its own jobs: their progress, a way to stop them, and what went wrong or is worth knowing.
class JobNotice : public QWidget {
    Q_OBJECT

public:
    explicit JobNotice(JobLane& lane);

    void setWarnings(const std::vector<std::string>& warnings);
    QString problem() const { return problem_->text(); }

signals:
    void stopped();

private:
    void followLane();

    JobLane& lane_;
    bool wasBusy_ = false;
    QLabel* problem_ = named(makeParagraph({}, "alarm"), "jobProblem");
    QLabel* warnings_ = named(makeParagraph({}, "caution"), "jobWarnings");
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* stop_ = makeButton("Stop", "stopJob", "flat");
    QLabel* stage_ = makeLabel({}, "note");
};

}  // namespace beliefscope::ui
