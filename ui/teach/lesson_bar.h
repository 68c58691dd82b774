#pragma once

#include "core/scene/lesson.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The bar below the views that shows the open lesson's text. It is hidden while no lesson is open.
class LessonBar : public QWidget {
    Q_OBJECT

public:
    LessonBar();
    /// Opens a lesson at `step`, counted from 0, and requests that step's scene.
    void open(Lesson lesson, std::size_t step = 0);
    /// Shows a step's text without requesting its scene.
    void showText(Lesson lesson, std::size_t step);
    void leave();
    bool isOpen() const { return !lesson_.steps.empty(); }

signals:
    void sceneWanted(const beliefscope::Scene& scene);
    void openChanged();

private:
    void goTo(std::size_t step);
    void display(std::size_t step);

    Lesson lesson_;
    std::optional<Lesson> following_;
    std::size_t step_ = 0;
    QLabel* place_ = named(makeParagraph({}, "note"), "lessonPlace");
    QLabel* title_ = named(makeParagraph({}, "heading"), "lessonTitle");
    QLabel* text_ = named(makeParagraph({}), "lessonText");
    QLabel* task_ = named(makeParagraph({}, "task"), "lessonTask");
    QPushButton* back_ = makeButton("Back", "lessonBack");
    QPushButton* next_ = makeButton("Next", "lessonNext", "primary");
    QPushButton* nextLesson_ = makeButton({}, "nextLesson", "primary");
};

}  // namespace beliefscope::ui
