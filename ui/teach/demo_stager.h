#pragma once

#include "core/scene/scene.h"
#include "ui/state/session.h"

namespace beliefscope::ui {

/// Opens the demo that a scene needs, unless it is already open, and signals when the views can be set up.
class DemoStager : public QObject {
    Q_OBJECT

public:
    explicit DemoStager(Session& session);
    void stage(const Scene& scene);
    void forget() { waiting_.reset(); }

signals:
    void projectWanted(const beliefscope::Project& project);
    /// Emitted once the study is complete and has been analysed under the scene's settings.
    void ready(const beliefscope::Scene& scene);

private:
    bool isOpen(const Scene& scene) const;
    void goOn();

    Session& session_;
    std::optional<Scene> waiting_;
};

}  // namespace beliefscope::ui
