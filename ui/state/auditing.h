#pragma once

#include "core/audit/audit.h"
#include "ui/state/session.h"

namespace beliefscope::ui {

/// Checks each study's batch and looks for its duplicates, once the network has stopped.
class Auditing : public QObject {
    Q_OBJECT

public:
    explicit Auditing(Session& session);

    /// Nothing is checked until this is first called. A later call starts a check again if it was stopped.
    void start();
    /// While the user is labelling, each label would start the check again, so it waits.
    void setPaused(bool isPaused);
    /// It is null until the check is done.
    const Audit* audit() const { return audit_.get(); }
    /// The same, for a job that may outlive it.
    std::shared_ptr<const Audit> sharedAudit() const { return audit_; }

signals:
    void changed();

private:
    void request();

    Session& session_;
    bool isStarted_ = false;
    bool isPaused_ = false;
    /// The study of the latest check, and whether its repeats were grouped.
    std::pair<std::weak_ptr<const Study>, bool> asked_;
    std::shared_ptr<const Audit> audit_;
};

}  // namespace beliefscope::ui
