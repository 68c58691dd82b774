#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/state/workspace.h"
#include "ui/style/theme.h"
#include "ui/views/study_page.h"

namespace beliefscope::ui {

class ErrorBanner;
class Intake;
class OpenDialog;
class ProjectFiles;
class StartPage;
class StatusStrip;
class TablePage;

/// The theme that the user last chose.
ThemeMode savedTheme();

/// Wiring only: it joins the menus, the pages and the dialogs to one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void openProject(const Project& project);
    StudyPage& studyPage() { return *studyPage_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void connectOpening();
    void followStudy();
    void followProject();
    void showOpenDialog();
    void takeSpec(const StudySpec& spec);
    void openDemo(const std::string& name);
    void exportResults();
    void savePicture();

    Workspace& workspace_;
    Session& session_;
    QStackedWidget* pages_ = new QStackedWidget;
    StartPage* startPage_;
    StudyPage* studyPage_;
    TablePage* tablePage_;
    ErrorBanner* banner_;
    StatusStrip* status_;
    OpenDialog* dialog_;
    ProjectFiles* projects_;
    std::unique_ptr<Intake> intake_;
    Project attempted_;                ///< the last that was opened, which the dialog may correct
    QList<QAction*> studyActions_;     ///< those that need an open study
    QList<QAction*> analysisActions_;  ///< those that need one with outputs
};

}  // namespace beliefscope::ui
