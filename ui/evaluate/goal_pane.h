#pragma once

#include <QDoubleSpinBox>

#include "ui/state/session.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A pane in which the user sets an error or coverage goal, and sees the resulting threshold, its cost and its bound.
class GoalPane : public QWidget {
public:
    explicit GoalPane(Session& session);

private:
    enum Kind { None, Errors, Coverage };

    void state(Kind kind, double share);
    void display();

    Session& session_;
    QComboBox* kind_ = makeComboBox("goalKind", "Goal");
    QDoubleSpinBox* percent_ = named(new QDoubleSpinBox, "goalPercent", "The goal in percent");
    QLabel* outcome_ = named(makeParagraph({}), "goalOutcome");
};

}  // namespace beliefscope::ui
