#include "ui/state/auditing.h"

namespace beliefscope::ui {

Auditing::Auditing(Session& session) : session_(session) {
    connect(&session, &Session::classesChanged, this, [this] {
        asked_ = {};
        audit_ = nullptr;
    });
    connect(&session, &Session::analysisChanged, this, &Auditing::request);
}

void Auditing::start() {
    isStarted_ = true;
    if (!audit_ && !session_.lane(ViewLane::Audit).isBusy()) asked_ = {};
    request();
}

void Auditing::setPaused(bool isPaused) {
    isPaused_ = isPaused;
    request();
}

void Auditing::request() {
    const auto& analysis = session_.analysis();
    if (!isStarted_ || isPaused_ || !analysis || (!analysis->study->isComplete && session_.isOpening())) return;
    if (asked_.first.lock() == analysis->study && asked_.second == analysis->settings.groupsRepeats) return;
    asked_ = {analysis->study, analysis->settings.groupsRepeats};
    session_.lane(ViewLane::Audit).replace([this, analysis, previous = audit_](const Job& job, const JobLane::Post&) {
        return [this, audit = std::make_shared<const Audit>(auditOf(*analysis, job, previous.get()))] {
            audit_ = audit;
            emit changed();
        };
    });
}

}  // namespace beliefscope::ui
