#pragma once

#include <QCheckBox>
#include <QDoubleSpinBox>

#include "ui/state/session.h"
#include "ui/widgets/class_picker.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A pane in which the user sets a goal and the classes that may ship, and sees what is promised and at what cost.
class GoalPane : public QWidget {
public:
    explicit GoalPane(Session& session);

protected:
    void showEvent(QShowEvent* /*event*/) override { display(); }

private:
    enum Kind { None, Errors, Coverage, Escapes };

    void state(Kind kind, double share);
    void edit(const std::function<void(Settings&)>& change);
    void takePassClasses();
    void display();
    void displayPassClasses(const Study& study);

    Session& session_;
    QComboBox* kind_ = makeComboBox("goalKind", "Goal");
    QDoubleSpinBox* percent_ = named(new QDoubleSpinBox, "goalPercent", "The goal in percent");
    QCheckBox* byClass_ = named(new QCheckBox("For each class"), "byClass");
    QLabel* passTitle_ = makeLabel("May ship:");
    ClassPicker* pass_ = new ClassPicker("passClasses", "Choose classes");
    QPushButton* resetThreshold_ = makeButton("Reset the threshold", "resetPassThreshold");
    QLabel* cost_ = named(makeParagraph({}, "strong"), "goalCost");
    QLabel* outcome_ = named(makeParagraph({}), "goalOutcome");
    QLabel* falseAlarms_ = named(makeParagraph({}, "note"), "falseAlarms");
};

}  // namespace beliefscope::ui
