#pragma once

#include <QMenu>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The ways to take a labelled study's model and labels out of the window.
class LabelExportMenu : public QMenu {
    Q_OBJECT

public:
    LabelExportMenu(Workspace& workspace, QWidget* window);

signals:
    void projectWanted(const beliefscope::Project& project);

private:
    /// Returns whether there is a model to export that has the latest labels. If not, it says why.
    bool hasModel();
    void saveModel();
    void tryOnImages();
    void saveLabels();
    void copyIntoFolders();

    Workspace& workspace_;
    Session& session_;
};

}  // namespace beliefscope::ui
