#pragma once

#include <QKeyEvent>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Moves the selection along the gallery's order, or along the data if there is no gallery.
void stepSelection(Workspace& workspace, std::ptrdiff_t places);

/// Returns a line such as "3 of 120", or nothing if the gallery does not show the current sample.
QString placeInGallery(const Workspace& workspace);

/// Labels or tags the current sample if this is one of the keys for that. A label moves on to the next sample.
bool takeMarkingKey(Workspace& workspace, const QKeyEvent& event);

/// Returns a line for each of those keys.
QString describeMarkingKeys(const Workspace& workspace);

}  // namespace beliefscope::ui
