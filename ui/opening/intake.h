#pragma once

#include <QMimeData>

#include "ui/opening/open_dialog.h"
#include "ui/opening/project_files.h"
#include "ui/teach/lesson_menu.h"

namespace beliefscope::ui {

/// Handles what is dropped on the window or pasted into it. A project or a lesson is opened, images are judged by the
/// open model, and other files go to the Open dialog.
class Intake {
public:
    Intake(Session& session, ProjectFiles& projects, LessonMenu& lessons, OpenDialog& dialog)
        : session_(session), projects_(projects), lessons_(lessons), dialog_(dialog) {}

    static bool canTake(const QMimeData& content);
    void take(const QMimeData& content);

private:
    Session& session_;
    ProjectFiles& projects_;
    LessonMenu& lessons_;
    OpenDialog& dialog_;
};

}  // namespace beliefscope::ui
