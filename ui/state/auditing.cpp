#include "ui/state/auditing.h"

namespace beliefscope::ui {

Auditing::Auditing(Session& session) : session_(session) {
    connect(&session, &Session::studyReplaced, this, [this] {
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

void Auditing::request() {
    const auto& analysis = session_.analysis();
    if (!isStarted_ || !analysis || (!analysis->study->isComplete && session_.isOpening())) return;
    if (asked_.first.lock() == analysis->study && asked_.second == analysis->settings.groupsRepeats) return;
    asked_ = {analysis->study, analysis->settings.groupsRepeats};
    session_.lane(ViewLane::Audit).replace([this, analysis](const Job& job, const JobLane::Post&) {
        return [this, audit = std::make_shared<const Audit>(auditOf(*analysis, job))] {
            audit_ = audit;
            emit changed();
        };
    });
}

}  // namespace beliefscope::ui
