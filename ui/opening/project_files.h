#pragma once

#include <QWidget>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Opens and saves projects. It asks the user about unsaved work, moved files and models from other people.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    /// `currentTab` returns the id of the page to save in the project.
    ProjectFiles(Workspace& workspace, QWidget* window, std::function<std::string()> currentTab);

    void askToOpen();
    void openFile(const fs::path& file);
    /// First offers to save whatever would be lost with the open project.
    /// Returns false if the user chose to stay with unsaved work.
    bool open(const Project& project);
    /// Opens a project without that offer. It is for a changed copy of the open one.
    void load(const Project& project);
    /// Asks for a name if the project has none.
    void save();
    void saveAs();
    void saveTo(const fs::path& file);

    bool hasUnsaved() const;
    /// Offers to save what is unsaved. Returns false if the user would rather stay.
    bool mayLeave();
    /// Does the same, and also asks about exports that are not done. If the user waits for them, it returns false and
    /// closes the window afterwards.
    bool mayQuit() { return (!workspace_.session.writing().isBusy() || mayAbandonExports()) && mayLeave(); }

    /// Returns the recent projects that still exist, the latest first.
    static QStringList recent();

signals:
    /// It is emitted just before the session is asked to open the project.
    void opening(const beliefscope::Project& project);

private:
    void askForTrust(const Project& project);
    bool mayAbandonExports();

    Workspace& workspace_;
    QWidget* window_;
    std::function<std::string()> currentTab_;
    bool quitsAfterExports_ = false;
};

}  // namespace beliefscope::ui
