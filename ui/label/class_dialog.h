#pragma once

#include "ui/state/marking.h"

namespace beliefscope::ui {

enum class ClassEdit { New, Rename, Merge };

/// Opens a small dialog that makes, renames or merges classes.
void askToEditClasses(ClassEdit edit, Marking& marking, QWidget* parent);

}  // namespace beliefscope::ui
