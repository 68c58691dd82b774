#pragma once

#include <QPointer>

#include "ui/state/job_lane.h"

namespace beliefscope::ui {

/// The lanes that views own, for work too short or too constant to show progress for, such as a map's fields.
class Background : public QObject {
    Q_OBJECT

public:
    void watch(JobLane& lane);
    bool isBusy() const;

signals:
    void failed(const QString& message);

private:
    std::vector<QPointer<JobLane>> lanes_;
};

}  // namespace beliefscope::ui
