#pragma once

#include <QMainWindow>

#include "ui/shell/pages.h"
#include "ui/shell/presentation.h"
#include "ui/style/theme.h"
#include "ui/teach/lesson_bar.h"

namespace beliefscope::ui {

class BackboneDialog;
class ClusterView;
class DemoStager;
class ErrorBanner;
class FigureMenu;
class Intake;

class LabelExportMenu;
class LessonMenu;
class OpenDialog;
class PlaygroundPage;

class ProjectFiles;
class SelectionBar;
class StartPage;
class StatusStrip;
class StudyPage;
class TablePage;
class TrainDialog;

/// Returns the theme that the user last chose.
ThemeMode savedTheme();

/// Joins the menus, the pages and the dialogs to one workspace. It holds wiring and nothing else.
class MainWindow : public QMainWindow {
public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void openProject(const Project& project);

    /// Shows a scene. One about a study uses the open study, and throws UsageError or InputError if that lacks
    /// something.
    void stage(const Scene& scene);

    Pages& pages() { return *pages_; }
    LessonBar& lessonBar() { return *lessonBar_; }
    Presentation& presentation() { return *presentation_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();

    void addFileMenu();
    void addEditMenu();
    void addViewMenu();

    void connectOpening();
    void connectTeaching();
    void connectTools();
    void followLesson(const Scene& scene);
    void followPage();
    void followClasses();
    void followProject();
    void showOpenDialog();
    void takeSpec(const StudySpec& spec);
    void openDemo(const std::string& name);

    void showTrainDialog();
    void showBackboneDialog(const fs::path& images);
    std::string pageToSave() const;

    Workspace& workspace_;
    Session& session_;
    QPushButton* clusterUnknown_;
    QPushButton* lessonsButton_;
    SelectionBar* selectionBar_;
    Pages* pages_;
    StartPage* startPage_;
    StudyPage* studyPage_;
    TablePage* tablePage_;
    PlaygroundPage* playgroundPage_;
    ClusterView* clusterView_;
    LessonBar* lessonBar_;
    LessonMenu* lessons_;
    std::unique_ptr<DemoStager> stager_;
    Presentation* presentation_;
    FigureMenu* figures_;
    ErrorBanner* banner_;
    StatusStrip* status_;
    OpenDialog* dialog_;
    TrainDialog* training_ = nullptr;      ///< made when it is first wanted
    BackboneDialog* backbones_ = nullptr;  ///< likewise
    LabelExportMenu* labelExports_;
    ProjectFiles* projects_;
    std::unique_ptr<Intake> intake_;
    Project attempted_;                ///< the last that was opened, which the dialog may correct
    QList<QAction*> studyActions_;     ///< those that need an open study
    QList<QAction*> analysisActions_;  ///< those that need a study with outputs
    QList<QAction*> figureActions_;
};

}  // namespace beliefscope::ui
