#pragma once

#include "ui/state/workspace.h"

namespace beliefscope::ui {

enum class ClassEdit { New, Rename, Merge };

/// Opens a small dialog that makes, renames or merges classes.
void askToEditClasses(ClassEdit edit, Workspace& workspace, QWidget* parent);

}  // namespace beliefscope::ui
