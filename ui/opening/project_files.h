#pragma once

#include <QWidget>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// Opening and saving projects, with the questions that this takes: moved files, and a model from someone else.
class ProjectFiles : public QObject {
    Q_OBJECT

public:
    /// `currentTab` names the tab that a saved view should have.
    ProjectFiles(Workspace& workspace, QWidget* window, std::function<std::string()> currentTab);

    void askToOpen();
    void openFile(const std::filesystem::path& file);
    void open(const Project& project);
    /// It asks for a name where the project has none.
    void save();
    void saveAs();
    void saveTo(const std::filesystem::path& file);

    /// Tags that are not in a project's file; or, for one that has a file, other files or settings.
    bool hasUnsaved() const;
    /// Offers to save them first. False where the user would rather stay.
    bool mayLeave();

    /// Those that are still there, the latest first.
    static QStringList recent();

signals:
    /// Just before the session is asked to open it.
    void opening(const beliefscope::Project& project);

private:
    void askForTrust(const Project& project);

    Workspace& workspace_;
    QWidget* window_;
    std::function<std::string()> currentTab_;
};

}  // namespace beliefscope::ui
