#pragma once

#include <QWidget>

#include "core/project/project.h"

namespace beliefscope::ui {

class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage();

signals:
    void openWanted();
    void demoWanted(const std::string& name);
    void playgroundWanted();
    void trainingWanted();
    void fuseWanted();
    void clusterWanted();
    void lessonWanted(const std::filesystem::path& file);

    void projectDialogWanted();
    void projectFileWanted(const std::filesystem::path& file);
    void projectWanted(const beliefscope::Project& project);

protected:
    /// Lists the recent projects, and the studies with unsaved tags.
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeCards();
    QLayout* makeLessons();

    QWidget* recent_ = new QWidget;
};

}  // namespace beliefscope::ui
