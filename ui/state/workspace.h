#pragma once

#include "ui/state/auditing.h"
#include "ui/state/background.h"
#include "ui/state/overlays.h"
#include "ui/state/pictures.h"
#include "ui/state/selection.h"

namespace beliefscope::ui {

/// All the state that views share. It is made before any view, so its parts hear of a change before the views do.
struct Workspace {
    Session session;
    Auditing auditing{session};
    Marking marking{session};
    // These two come before the selection, so that they have forgotten an old study when it makes the views ask them.
    Pictures pictures{session};
    Overlays overlays{session, pictures};
    Selection selection{session, marking};
    Background background;

    bool isBusy() const { return session.busyLane() != nullptr || pictures.isBusy() || background.isBusy(); }
};

}  // namespace beliefscope::ui
