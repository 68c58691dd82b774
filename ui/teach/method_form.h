#pragma once

#include "ui/teach/playground.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/settings_controls.h"

namespace beliefscope::ui {

/// The controls for the playground's method and rule, with a slider for each numeric parameter.
class MethodForm : public QWidget {
public:
    explicit MethodForm(Playground& playground);

private:
    void displayWarnings();

    Playground& playground_;
    SettingsControls controls_{"play ", ParameterForm::Style::Sliders};
    QLabel* warnings_ = makeParagraph({}, "caution");
};

}  // namespace beliefscope::ui
