#pragma once

#include "core/study_map/field.h"
#include "ui/state/background.h"

namespace beliefscope::ui {

/// Computes the field for the visible part of a map, off the GUI thread. It delivers a coarse field first, then finer
/// ones.
class FieldFeed : public QObject {
    Q_OBJECT

public:
    struct Request {
        std::shared_ptr<const StudyMap> map;
        Bounds bounds;
        bool withContours = false;
    };

    FieldFeed(Background& background, QObject* parent);
    void request(const Request& request);
    void cancel();

signals:
    void arrived(const std::shared_ptr<const beliefscope::StudyMap>& map,
                 const std::shared_ptr<const beliefscope::Field>& field);

private:
    void refine(const Request& request);

    /// A running coarse job always finishes, so that even a fast drag shows something. A new request cancels a fine
    /// job.
    JobLane coarse_;
    JobLane fine_;
};

}  // namespace beliefscope::ui
