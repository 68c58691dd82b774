#pragma once

#include <QWidget>

#include "core/project/project.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

class StartPage : public QWidget, public PageView {
    Q_OBJECT

public:
    StartPage();

    QWidget& figure() override { return *this; }

signals:
    void openWanted();
    void backboneWanted();
    void demoWanted(const std::string& name);
    void pageWanted(const std::string& id);
    void trainingWanted();

    void lessonWanted(const fs::path& file);

    void projectDialogWanted();
    void projectFileWanted(const fs::path& file);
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
