#pragma once

#include <QMenu>

#include "ui/teach/lesson_bar.h"

namespace beliefscope::ui {

/// The lessons that come with the program, and a teacher's own file.
class LessonMenu : public QMenu {
    Q_OBJECT

public:
    LessonMenu(LessonBar& bar, QWidget* parent);
    void openFile(const std::filesystem::path& file);

    /// A lesson that can be read is listed by its title, and any other by its file's name.
    struct Entry {
        QString title;
        QString summary;
        std::filesystem::path file;
    };
    static std::vector<Entry> bundled();

signals:
    void failed(const QString& message);

private:
    void askForFile();

    LessonBar& bar_;
};

}  // namespace beliefscope::ui
