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
    waiting_ = {std::move(work)};
    skip();
}

void JobLane::follow(Work work) {
    waiting_.clear();
    enqueue(std::move(work));
}

void JobLane::enqueue(Work work) {
    waiting_.push_back(std::move(work));
    if (!isBusy_) skip();
}

void JobLane::cancel() {
    waiting_.clear();
    skip();
}

void JobLane::skip() {
    std::exchange(stop_, {}).request_stop();
    ++number_;
    startNext();
    emit activityChanged();
}

void JobLane::startNext() {
    isBusy_ = !waiting_.empty();
    if (!isBusy_) return;
    progress_ = {};
    pool_.start([this, work = std::move(waiting_.front()), stop = stop_.get_token(), number = ++number_] {
        runOnWorker(work, stop, number);
    });
    waiting_.pop_front();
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
    startNext();
    landing();
    emit activityChanged();
}

}  // namespace beliefscope::ui
