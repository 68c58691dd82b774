#include "ui/teach/lesson_menu.h"

#include <QFileDialog>

#include "ui/style/words.h"

namespace beliefscope::ui {

std::vector<LessonMenu::Entry> LessonMenu::bundled() {
    std::vector<Entry> entries;
    for (const fs::path& file : bundledLessons()) {
        try {
            const Lesson lesson = readLesson(file);
            entries.push_back({text(lesson.title), text(lesson.summary), file});
        } catch (const InputError& error) {
            entries.push_back({text(file.filename().string()), error.what(), file});
        }
    }
    return entries;
}

LessonMenu::LessonMenu(LessonBar& bar, QWidget* parent) : QMenu("&Lessons", parent), bar_(bar) {
    setToolTipsVisible(true);
    for (const Entry& entry : bundled())
        addAction(withoutMnemonic(entry.title), this, [this, entry] {
            openFile(entry.file);
        })->setToolTip(tooltip(entry.summary));
    addSeparator();
    addAction("&Open a lesson file…", this, &LessonMenu::askForFile);
}

void LessonMenu::askForFile() {
    const QString file =
        QFileDialog::getOpenFileName(parentWidget(), "Open a lesson", {}, "Lessons (*.lesson);;All files (*)");
    if (!file.isEmpty()) openFile(file.toStdString());
}

void LessonMenu::openFile(const fs::path& file) try { bar_.open(readLesson(file)); } catch (const InputError& error) {
    emit failed(error.what());
}

}  // namespace beliefscope::ui
