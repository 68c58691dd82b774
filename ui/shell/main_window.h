#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "core/scene/lesson.h"
#include "ui/state/workspace.h"
#include "ui/style/theme.h"
#include "ui/teach/playground_page.h"
#include "ui/views/study_page.h"

namespace beliefscope::ui {

class DemoStager;
class ErrorBanner;
class FigureMenu;
class Intake;
class LessonBar;
class LessonMenu;
class OpenDialog;
class Presentation;
class ProjectFiles;
class StartPage;
class StatusStrip;
class TablePage;
class TrainDialog;

/// The theme that the user last chose.
ThemeMode savedTheme();

/// Wiring only: it joins the menus, the pages and the dialogs to one workspace.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);
    ~MainWindow() override;

    void openProject(const Project& project);
    void showPlayground();
    void showTool(PlaygroundPage::Tab tab);
    /// `step` counts from 0.
    void openLesson(const Lesson& lesson, std::size_t step);
    void showLessonText(const Lesson& lesson, std::size_t step);
    /// A study's scene is set in the study that is open. Throws UsageError or InputError for what that does not have.
    void stage(const Scene& scene);
    void setPresenting(bool isPresenting);

    StudyPage& studyPage() { return *studyPage_; }
    PlaygroundPage& playgroundPage() { return *playgroundPage_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void layOut();
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addModelMenu();
    void connectOpening();
    void connectTeaching();
    void connectTools();
    void followLesson(const Scene& scene);
    void showPage(bool isPlayground);
    void followStudy();
    void followProject();
    void showOpenDialog();
    void takeSpec(const StudySpec& spec);
    void openDemo(const std::string& name);

    void showTrainDialog();
    /// Null on the start page.
    QWidget* currentFigure() const;

    Workspace& workspace_;
    Session& session_;
    QStackedWidget* pages_ = new QStackedWidget;
    StartPage* startPage_;
    StudyPage* studyPage_;
    TablePage* tablePage_;
    PlaygroundPage* playgroundPage_;
    LessonBar* lessonBar_;
    LessonMenu* lessons_;
    std::unique_ptr<DemoStager> stager_;
    Presentation* presentation_;
    FigureMenu* figures_;
    ErrorBanner* banner_;
    StatusStrip* status_;
    OpenDialog* dialog_;
    TrainDialog* training_ = nullptr;  ///< made when it is first wanted
    ProjectFiles* projects_;
    std::unique_ptr<Intake> intake_;
    Project attempted_;                ///< the last that was opened, which the dialog may correct
    QList<QAction*> studyActions_;     ///< those that need an open study
    QList<QAction*> analysisActions_;  ///< those that need one with outputs
    QList<QAction*> figureActions_;
};

}  // namespace beliefscope::ui
