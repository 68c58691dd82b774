#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/state/workspace.h"
#include "ui/style/theme.h"
#include "ui/views/study_page.h"

namespace beliefscope::ui {

class ErrorBanner;
class OpenDialog;
class StatusStrip;

/// The theme that the user last chose.
ThemeMode savedTheme();

/// Wiring only: it joins the menus, the pages and the dialogs to one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    void openStudy(const StudySpec& spec, const Settings& settings, double rejectShare = 0);
    StudyPage& studyPage() { return *studyPage_; }

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void addFileMenu();
    void addViewMenu();
    void followStudy();
    void openDemo(const std::string& name);
    void exportResults();
    void savePicture();

    Session& session_;
    QStackedWidget* pages_ = new QStackedWidget;
    StudyPage* studyPage_;
    ErrorBanner* banner_;
    StatusStrip* status_;
    OpenDialog* dialog_;
    QList<QAction*> studyActions_;  ///< those that need an open study
};

}  // namespace beliefscope::ui
