#pragma once

#include <QMenu>

#include "ui/teach/lesson_bar.h"

namespace beliefscope::ui {

/// The Lessons menu. It lists the lessons that come with the program, and can open a teacher's own file.
class LessonMenu : public QMenu {
    Q_OBJECT

public:
    LessonMenu(LessonBar& bar, QWidget* parent);
    void openFile(const fs::path& file);

    /// A bundled lesson. If its file cannot be read, the title is the file's name and the summary is the error.
    struct Entry {
        QString title;
        QString summary;
        fs::path file;
    };
    static std::vector<Entry> bundled();

signals:
    void failed(const QString& message);

private:
    void askForFile();

    LessonBar& bar_;
};

}  // namespace beliefscope::ui
