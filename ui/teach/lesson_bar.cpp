#include "ui/teach/lesson_bar.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

LessonBar::LessonBar() {
    setRole(named(this, "lessonBar"), "lesson");
    QPushButton* close = onClick(makeButton("Close", "lessonClose"), this, &LessonBar::leave);
    back_->setShortcut(Qt::ALT | Qt::Key_Left);
    setHelp(back_, "Alt+←");
    setHelp(next_, "Alt+→");
    QVBoxLayout* heading = column(nullptr, 0, 3, {place_, title_, nullptr});
    heading->addLayout(row({back_, next_, close, nullptr}, 6));
    QVBoxLayout* words = column(nullptr, 0, 5, {text_, task_, nullptr});
    words->addWidget(nextLesson_, 0, Qt::AlignLeft);
    QHBoxLayout* layout = row({}, 20);
    layout->setContentsMargins(14, 9, 14, 9);
    layout->addLayout(heading, 2);
    layout->addLayout(words, 5);
    setLayout(layout);

    onClick(back_, this, [this] { goTo(step_ - 1); });
    onClick(next_, this, [this] { step_ + 1 < lesson_.steps.size() ? goTo(step_ + 1) : leave(); });
    onClick(nextLesson_, this, [this] { open(following_.value()); });
    hide();
}

void LessonBar::open(Lesson lesson, std::size_t step) {
    showText(std::move(lesson), step);
    goTo(step);
}

void LessonBar::showText(Lesson lesson, std::size_t step) {
    lesson_ = std::move(lesson);
    following_ = lessonAfter(lesson_);
    display(step);
    show();
    emit openChanged();
}

void LessonBar::leave() {
    lesson_ = {};
    hide();
    emit openChanged();
}

void LessonBar::goTo(std::size_t step) {
    display(step);
    emit sceneWanted(lesson_.steps.at(step).scene);
}

void LessonBar::display(std::size_t step) {
    step_ = step;
    const LessonStep& current = lesson_.steps.at(step);
    place_->setText(QString("%1 · %2 of %3").arg(text(lesson_.title), count(step + 1), count(lesson_.steps.size())));
    title_->setText(text(current.title));
    text_->setText(text(current.text));
    task_->setText("Try: " + text(current.task));
    task_->setVisible(!current.task.empty());
    back_->setEnabled(step > 0);
    nextLesson_->setVisible(following_ && step + 1 == lesson_.steps.size());
    if (following_) nextLesson_->setText("Next lesson: " + withoutMnemonic(text(following_->title)) + " →");
    setRole(next_, nextLesson_->isHidden() ? "primary" : "");
    next_->setText(step + 1 < lesson_.steps.size() ? "Next" : "Finish");
    next_->setShortcut(Qt::ALT | Qt::Key_Right);  // a new text clears it
}

}  // namespace beliefscope::ui
