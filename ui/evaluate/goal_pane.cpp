#include "ui/evaluate/goal_pane.h"

#include "core/analysis/goal.h"
#include "core/methods/catalogue.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

GoalPane::GoalPane(Session& session) : session_(session) {
    kind_->addItems({"No goal", "Errors among accepted: at most", "True class in the answer: at least"});
    setScaledWidth(*kind_, 260);
    setHelp(kind_,
            "A threshold is chosen on half of the reference set, while the method is fitted on the other half. It is "
            "then checked on all of the data.");
    percent_->setLocale(QLocale::c());
    percent_->setSuffix("%");
    percent_->setSingleStep(0.5);
    percent_->setKeyboardTracking(false);
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({makeLabel("GOAL", "section"), kind_, percent_, nullptr}));
    layout->addWidget(outcome_);

    connect(kind_, &QComboBox::activated, this,
            [this](int kind) { state(static_cast<Kind>(kind), kind == Errors ? 0.01 : 0.99); });
    connect(percent_, &QDoubleSpinBox::valueChanged, this,
            [this](double value) { state(static_cast<Kind>(kind_->currentIndex()), value / 100); });
    for (const auto signal : {&Session::analysisChanged, &Session::settingsChanged, &Session::rejectChanged})
        connect(&session, signal, this, &GoalPane::display);
}

void GoalPane::state(Kind kind, double share) {
    Settings settings = session_.settings();
    settings.errorGoal = kind == Errors ? share : 0;
    if (kind != Coverage && findRule(settings.rule).scores) settings.rule = Settings().rule;
    if (kind == Coverage && findMethod(settings.method).kind == MethodKind::Score) settings.method = "softmax";
    if (kind == Coverage) settings.setCoverageGoal(share);
    if (kind != None) session_.setRejectShare(0);
    session_.setSettings(settings);
}

void GoalPane::display() {
    const auto& analysis = session_.analysis();
    if (!analysis) return;
    const Settings& settings = session_.settings();
    const Kind kind = settings.errorGoal > 0 ? Errors : settings.isConformal() ? Coverage : None;
    const QSignalBlocker quiet(percent_);
    kind_->setCurrentIndex(kind);
    percent_->setVisible(kind != None);
    percent_->setRange(kind == Errors ? 100 * kLeastErrorGoal : 50, kind == Errors ? 100 * kMostErrorGoal : 99.99);
    percent_->setValue(
        100 * (kind == Errors ? settings.errorGoal : 1 - valueOf(missRateParameter(), settings.ruleParameters)));

    const auto why = whyCannotRun(Settings{.errorGoal = kMostErrorGoal}, *analysis->study);
    kind_->setEnabled(!why);
    QStringList lines;
    if (why) lines << text(*why);
    for (const GoalOutcome& goal : goalsOf(*analysis)) lines << text(goal.text);
    if (analysis->risk && session_.rejectShare() > 0)
        lines << "Your own threshold holds instead, until you move it back to 0.";
    outcome_->setText(lines.join('\n'));
    outcome_->setVisible(!lines.isEmpty());
    setRole(outcome_, why ? "note" : "");
}

}  // namespace beliefscope::ui
