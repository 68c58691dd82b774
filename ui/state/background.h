#pragma once

#include <QPointer>

#include "ui/state/job_lane.h"
#include "ui/state/thumbnails.h"

namespace beliefscope::ui {

/// Tracks the job lanes that views own. Their work, such as a map's fields, is too short or too constant to show
/// progress for.
class Background : public QObject {
    Q_OBJECT

public:
    void watch(JobLane& lane);
    /// Tracks a lane whose view reports its failures itself.
    void waitFor(JobLane& lane) { lanes_.emplace_back(&lane); }
    void waitFor(Thumbnails& thumbnails) { thumbnails_.emplace_back(&thumbnails); }
    bool isBusy() const;

signals:
    void failed(const QString& message);

private:
    std::vector<QPointer<JobLane>> lanes_;
    std::vector<QPointer<Thumbnails>> thumbnails_;
};

}  // namespace beliefscope::ui
