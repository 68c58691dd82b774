#pragma once

#include <QWidget>

#include "core/workbench/comparison.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

// These ask where to write, and then queue the export. They write the study that was open when they were called, even
// if it is closed or replaced while their dialog is open.

void askToExportResults(Workspace& workspace, QWidget* window, bool withPlaces = false);
void askToExportLineModel(Workspace& workspace, QWidget* window);
void askToWriteReport(Workspace& workspace, Effort effort, QWidget* window);

}  // namespace beliefscope::ui
