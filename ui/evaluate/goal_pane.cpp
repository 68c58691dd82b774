#include "ui/evaluate/goal_pane.h"

#include "core/analysis/goal.h"
#include "core/methods/catalogue.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

GoalPane::GoalPane(Session& session) : session_(session) {
    kind_->addItems({"No goal", "Errors among accepted: at most", "True class in the answer: at least",
                     "Defects that pass: at most"});
    setScaledWidth(*kind_, 260);
    setHelp(kind_,
            "A threshold is chosen on reference samples that the method was not fitted on. It is then checked on all "
            "of the data.");
    setHelp(byClass_,
            "Keeps α, and a goal of errors or coverage, within each class. An average over all samples says nothing "
            "about a rare class.");
    setHelp(pass_, "The classes of good parts. All other classes are defects.");
    setHelp(resetThreshold_,
            "Goes back from the threshold that you dragged to the goal's, or to even odds without a goal.");
    setScaledWidth(*pass_, 150);
    percent_->setLocale(QLocale::c());
    percent_->setSuffix("%");
    percent_->setSingleStep(0.5);
    percent_->setKeyboardTracking(false);
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({makeLabel("GOAL", "section"), kind_, percent_, byClass_, nullptr}));
    layout->addLayout(row({passTitle_, pass_, resetThreshold_, nullptr}));
    addAll(layout, {cost_, outcome_, falseAlarms_});

    connect(kind_, &QComboBox::activated, this, [this](int kind) {
        state(static_cast<Kind>(kind), kind == Errors ? 0.01 : kind == Escapes ? 0.05 : 0.99);
    });
    connect(byClass_, &QCheckBox::clicked, this,
            [this](bool isOn) { edit([&](Settings& settings) { settings.isByClass = isOn; }); });
    connect(pass_, &ClassPicker::picked, this, &GoalPane::takePassClasses);
    onClick(resetThreshold_, this, [this] { edit([](Settings& settings) { settings.passThreshold.reset(); }); });
    connect(&session, &Session::classesChanged, this,
            [this] { pass_->setClasses(session_.analysis() ? texts(session_.study()->classes()) : QStringList()); });
    connect(percent_, &QDoubleSpinBox::valueChanged, this,
            [this](double value) { state(static_cast<Kind>(kind_->currentIndex()), value / 100); });
    for (const auto signal : {&Session::analysisChanged, &Session::settingsChanged, &Session::rejectChanged})
        connect(&session, signal, this, &GoalPane::display);
}

void GoalPane::state(Kind kind, double share) {
    Settings settings = session_.settings();
    const std::string rule = settings.rule;
    settings.dropGoals();
    if (kind == Coverage) settings.rule = rule;
    // Without its goal, pass or fail would go on at even odds, and let many defects through.
    if (kind != Escapes && session_.settings().escapeGoal > 0) settings.passClasses.clear();
    if (kind == Errors) settings.errorGoal = share;
    if (kind == Escapes) settings.escapeGoal = share;
    if (kind == Escapes && settings.passClasses.empty() && session_.study()->hasLogits())
        settings.passClasses = {likelyPassClass(*session_.study())};
    if (kind == Escapes && settings.passClasses.empty()) return display();
    if (kind == Coverage && findMethod(settings.method).kind == MethodKind::Score) settings.method = "softmax";
    if (kind == Coverage) settings.setCoverageGoal(share);
    if (kind == Errors || kind == Coverage) session_.setRejectShare(0);
    session_.setSettings(settings);
}

void GoalPane::edit(const std::function<void(Settings&)>& change) {
    Settings settings = session_.settings();
    change(settings);
    session_.setSettings(settings);
}

void GoalPane::takePassClasses() {
    edit([&](Settings& settings) {
        settings.passClasses =
            collect<std::string>(pass_->chosen(), [&](int k) { return session_.study()->classes()[k]; });
        settings.passThreshold.reset();
        if (settings.passClasses.empty()) settings.escapeGoal = 0;
    });
}

void GoalPane::displayPassClasses(const Study& study) {
    std::vector<int> chosen;
    for (const std::string& name : session_.settings().passClasses) {
        const auto found = std::ranges::find(study.classes(), name);
        if (found != study.classes().end()) chosen.push_back(static_cast<int>(found - study.classes().begin()));
    }
    if (chosen != pass_->chosen()) pass_->setChosen(chosen);
    passTitle_->setVisible(study.hasLogits());
    pass_->setVisible(study.hasLogits());
    resetThreshold_->setVisible(session_.settings().passThreshold.has_value());
}

void GoalPane::display() {
    const auto& analysis = session_.analysis();
    if (!analysis) return;
    const Settings& settings = session_.settings();
    const Kind kind = settings.escapeGoal > 0  ? Escapes
                      : settings.errorGoal > 0 ? Errors
                      : settings.isConformal() ? Coverage
                                               : None;
    const QSignalBlocker quiet(percent_);
    kind_->setCurrentIndex(kind);
    percent_->setVisible(kind != None);
    percent_->setRange(kind == Coverage ? 50 : 100 * kLeastErrorGoal, kind == Coverage ? 99.99 : 100 * kMostErrorGoal);
    percent_->setValue(100 * (kind == Escapes  ? settings.escapeGoal
                              : kind == Errors ? settings.errorGoal
                                               : 1 - valueOf(missRateParameter(), settings.ruleParameters)));
    byClass_->setChecked(settings.isByClass);
    byClass_->setVisible(kind != Escapes || settings.isByClass);
    displayPassClasses(*analysis->study);
    if (!isVisible()) return;  // the sentences take a pass over all the samples

    const auto why = whyCannotRun(Settings{.errorGoal = kMostErrorGoal}, *analysis->study);
    kind_->setEnabled(!why);
    byClass_->setEnabled(!why || settings.isByClass);
    QStringList lines;
    if (why) lines << text(*why);
    QStringList costs;
    for (const GoalOutcome& goal : goalsOf(*analysis)) {
        lines << text(goal.promise) << text(goal.check);
        costs << "The cost: " + text(goal.cost);
    }
    lines.removeAll("");
    cost_->setText(costs.join('\n'));
    cost_->setVisible(!costs.isEmpty());
    if (!analysis->risk.empty() && session_.rejectShare() > 0)
        lines << "Your own threshold holds instead, until you move it back to 0.";
    outcome_->setText(lines.join('\n'));
    outcome_->setVisible(!lines.isEmpty());
    setRole(outcome_, why ? "note" : "");
    const auto alarms = falseAlarmsOf(*analysis);
    falseAlarms_->setText(alarms ? "False alarms: " + text(alarms->text()) : QString());
    falseAlarms_->setVisible(alarms.has_value());
}

}  // namespace beliefscope::ui
