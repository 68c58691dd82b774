#pragma once

#include "core/study_map/field.h"
#include "ui/state/background.h"

namespace beliefscope::ui {

/// Computes the field of whatever part of a map is in view, off the GUI thread: a coarse one at once, then finer ones.
class FieldFeed : public QObject {
    Q_OBJECT

public:
    struct Request {
        std::shared_ptr<const StudyMap> map;
        Bounds bounds;
        bool withContours = false;
    };

    explicit FieldFeed(Background& background);
    void request(const Request& request);
    void cancel();

signals:
    void arrived(const std::shared_ptr<const beliefscope::StudyMap>& map,
                 const std::shared_ptr<const beliefscope::Field>& field);

private:
    void refine(const Request& request);

    /// A coarse field always lands, so that a drag shows something however fast it goes; a finer one gives way.
    JobLane coarse_;
    JobLane fine_;
};

}  // namespace beliefscope::ui
