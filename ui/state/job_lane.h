#pragma once

#include <QObject>
#include <QThreadPool>
#include <functional>

#include "core/base/job.h"

namespace beliefscope::ui {

/// Runs one kind of work off the GUI thread, one job at a time. Jobs are numbered, so that nothing from a cancelled
/// or replaced job can land, and the GUI thread never waits for one.
class JobLane : public QObject {
    Q_OBJECT

public:
    /// Something to do on the GUI thread.
    using Landing = std::function<void()>;
    /// Lands something while the job goes on.
    using Post = std::function<void(Landing)>;
    using Work = std::function<Landing(const Job&, const Post&)>;

    JobLane();
    ~JobLane() override;

    /// Stops the running job in favour of this one.
    void replace(Work work);
    /// Lets the running job land first, and keeps only the latest of those waiting. A stream of updates would
    /// otherwise stop each job before it could finish.
    void follow(Work work);
    void cancel();

    bool isBusy() const { return isBusy_; }
    const Progress& progress() const { return progress_; }

signals:
    void activityChanged();
    void failed(const QString& message);

private:
    void runOnWorker(const Work& work, const std::stop_token& stop, int number);
    void finish(const Landing& landing);

    QThreadPool pool_;
    std::stop_source stop_;
    int number_ = 0;
    bool isBusy_ = false;
    Work waiting_;
    Progress progress_;
};

}  // namespace beliefscope::ui
