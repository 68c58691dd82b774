#include "ui/teach/demo_stager.h"

namespace beliefscope::ui {

DemoStager::DemoStager(Session& session) : session_(session) {
    // Queued, so that the views have heard of the analysis first.
    connect(&session, &Session::analysisChanged, this, &DemoStager::goOn, Qt::QueuedConnection);
    connect(&session, &Session::stopped, this, &DemoStager::forget);
}

/// A demo that was saved as a project is the user's work, which a lesson does not change.
bool DemoStager::isOpen(const Scene& scene) const {
    return session_.study() && session_.study()->isComplete && !session_.isReplacingProject() &&
           session_.project().file.empty() && session_.spec() == specOf(scene);
}

void DemoStager::stage(const Scene& scene) {
    const bool isOnItsWay = waiting_ && specOf(*waiting_) == specOf(scene) && session_.isOpening();
    if (!isOpen(scene) && !isOnItsWay)
        emit projectWanted({.spec = specOf(scene), .settings = scene.settings, .view = {.tab = scene.tab}});
    waiting_ = scene;
    goOn();
}

void DemoStager::goOn() {
    if (!waiting_ || !isOpen(*waiting_)) return;
    const Scene scene = *waiting_;
    session_.setSettings(scene.settings, false);
    if (session_.analysis() && session_.analysis()->settings != scene.settings) return;
    forget();
    session_.setRejectShare(scene.rejectShare);
    emit ready(scene);
}

}  // namespace beliefscope::ui
