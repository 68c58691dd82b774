#include "ui/state/job_lane.h"

#include <QElapsedTimer>

namespace beliefscope::ui {

JobLane::JobLane() {
    pool_.setMaxThreadCount(1);
}

JobLane::~JobLane() {
    stop_.request_stop();
    pool_.waitForDone();
}

void JobLane::replace(Work work) {
    stop_.request_stop();
    stop_ = std::stop_source();
    waiting_ = nullptr;
    isBusy_ = true;
    progress_ = {};
    pool_.start([this, work = std::move(work), stop = stop_.get_token(), number = ++number_] {
        runOnWorker(work, stop, number);
    });
    emit activityChanged();
}

void JobLane::follow(Work work) {
    if (isBusy_) {
        waiting_ = std::move(work);
    } else {
        replace(std::move(work));
    }
}

void JobLane::cancel() {
    stop_.request_stop();
    ++number_;
    waiting_ = nullptr;
    isBusy_ = false;
    emit activityChanged();
}

void JobLane::runOnWorker(const Work& work, const std::stop_token& stop, int number) {
    const Post post = [this, number](Landing landing) {
        const auto ifCurrent = [this, number, landing = std::move(landing)] {
            if (number == number_) landing();
        };
        QMetaObject::invokeMethod(this, ifCurrent, Qt::QueuedConnection);
    };
    QElapsedTimer sinceReport;
    const auto report = [&](const Progress& progress) {
        if (sinceReport.isValid() && progress.total > 0 && !sinceReport.hasExpired(40)) return;
        sinceReport.start();
        post([this, progress] {
            progress_ = progress;
            emit activityChanged();
        });
    };
    Landing landing;
    try {
        const Job job{stop, report};
        job.throwIfStopped();
        landing = work(job, post);
    } catch (const std::bad_alloc&) {
        landing = [this] { emit failed("There is not enough memory for this."); };
    } catch (const std::exception& error) {
        landing = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
    }
    post([this, landing] { finish(landing); });
}

void JobLane::finish(const Landing& landing) {
    isBusy_ = false;
    if (waiting_) replace(std::exchange(waiting_, nullptr));
    landing();
    emit activityChanged();
}

}  // namespace beliefscope::ui
