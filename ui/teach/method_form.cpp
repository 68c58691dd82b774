#include "ui/teach/method_form.h"

#include "ui/style/words.h"

namespace beliefscope::ui {

MethodForm::MethodForm(Playground& playground) : playground_(playground) {
    setRole(this, "strip");
    QHBoxLayout* lists = row({}, 6);
    lists->addWidget(controls_.method, 5);
    lists->addWidget(controls_.rule, 4);
    QVBoxLayout* layout = column(this, 0, 6);
    layout->setContentsMargins(14, 8, 14, 8);
    layout->addLayout(lists);
    addAll(layout, {controls_.methodParameters, controls_.ruleParameters, warnings_});
    warnings_->hide();

    connect(&controls_, &SettingsControls::edited, &playground, &Playground::setSettings);
    connect(&playground, &Playground::setupChanged, this,
            [this] { controls_.display(playground_.request().settings); });
    connect(&playground, &Playground::snapshotChanged, this, &MethodForm::displayWarnings);
}

/// Not during training, when they would come and go.
void MethodForm::displayWarnings() {
    const auto& map = playground_.snapshot().maps[0];
    if (map && !playground_.isPlaying()) controls_.offerFor(*map->analysis->study);
    warnings_->setText(map && !playground_.isPlaying() ? texts(map->analysis->run->warnings).join(' ') : "");
    warnings_->setVisible(!warnings_->text().isEmpty());
}

}  // namespace beliefscope::ui
