#pragma once

#include <QObject>
#include <QThreadPool>
#include <deque>

#include "core/base/job.h"

namespace beliefscope::ui {

/// Runs one kind of work off the GUI thread, one job at a time. A job hands its result to the GUI thread as a landing.
/// Jobs are numbered, so the landings of a cancelled or replaced job are ignored and the GUI thread never waits.
class JobLane : public QObject {
    Q_OBJECT

public:
    /// Something to do on the GUI thread.
    using Landing = std::function<void()>;
    /// Hands a landing to the GUI thread while the job goes on.
    using Post = std::function<void(Landing)>;
    using Work = std::function<Landing(const Job&, const Post&)>;

    JobLane();
    ~JobLane() override;

    /// Stops the running job, drops those that are waiting, and starts this one.
    void replace(Work work);
    /// Runs this job after the running one, in place of any that are waiting. With `replace`, a stream of updates would
    /// stop each job before it could finish.
    void follow(Work work);
    /// Runs this job after all those that are running or waiting.
    void enqueue(Work work);
    /// Stops the running job, and drops those that are waiting.
    void cancel();
    /// Stops the running job, and goes on with the next.
    void skip();

    bool isBusy() const { return isBusy_; }
    const Progress& progress() const { return progress_; }

signals:
    void activityChanged();
    void failed(const QString& message);

private:
    void startNext();
    void runOnWorker(const Work& work, const std::stop_token& stop, int number);
    void finish(const Landing& landing);

    QThreadPool pool_;
    std::stop_source stop_;
    int number_ = 0;
    bool isBusy_ = false;
    std::deque<Work> waiting_;
    Progress progress_;
};

}  // namespace beliefscope::ui
