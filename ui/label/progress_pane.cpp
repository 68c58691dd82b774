#include "ui/label/progress_pane.h"

#include <QMessageBox>

#include "core/analysis/reference_checks.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

QString lackOfModel(const Study& study) {
    if (study.needsLabels()) return "There is no model yet. It appears as soon as two classes have a label.";
    return "To measure it here, label some random samples of this data.";
}

}  // namespace

ProgressPane::ProgressPane(Workspace& workspace) : session_(workspace.session) {
    workspace.background.watch(lane_);
    chart_->setFixedHeight(200);
    for (const int percent : {80, 90, 95, 98, 99})
        goal_->addItem(QString("Goal: %1% right").arg(percent), percent / 100.0);
    setScaledWidth(*goal_, 140);
    setHelp(chart_, "The share of the random samples that the model gets right, as it had more labels to learn from.");
    setHelp(retrain_,
            "A model keeps what it knows of its own classes. This keeps only its features, and learns every class from "
            "the labels.");
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({makeLabel("THE MODEL", "section"), nullptr, goal_}));
    addAll(layout, {accuracy_, chart_, needs_, guarantee_, retrain_});

    connect(goal_, &QComboBox::activated, this, [this] {
        session_.setAccuracyGoal(goal_->currentData().toDouble());
        display();
    });
    onClick(retrain_, this, &ProgressPane::switchUse);
    connect(&session_, &Session::studyReplaced, this, [this] {
        lane_.cancel();
        curve_ = {};
    });
    connect(&session_, &Session::analysisChanged, this, &ProgressPane::request);
}

void ProgressPane::switchUse() {
    StudySpec spec = session_.spec();
    const QString question =
        "The model's own classes are set aside, and it knows only those that have labels here. Your labels are kept, "
        "and this button takes you back.";
    if (!spec.isBackbone && QMessageBox::question(this, "Learn all classes anew?", question,
                                                  QMessageBox::Ok | QMessageBox::Cancel) != QMessageBox::Ok)
        return;
    if (spec != session_.spec()) return;  // another study opened meanwhile
    spec.isBackbone = !spec.isBackbone;
    classifier_ = spec.model;
    session_.reopen(spec);
}

void ProgressPane::request() {
    const auto& study = session_.study();
    if (!isVisible() || !study || !study->hasOutputs()) return;
    display();
    if (!study->isComplete && session_.isOpening()) return;
    lane_.follow([this, study, opened = session_.opened(), marks = session_.learnedMarks()](const Job& job,
                                                                                            const JobLane::Post&) {
        return [this, study, curve = learningCurveOf(*opened, marks, *study, job)] {
            curve_ = curve;
            display();
            emit measured(*study, curve_);
        };
    });
}

void ProgressPane::display() {
    const Study& study = *session_.study();
    const double goal = session_.project().accuracyGoal;
    goal_->setCurrentIndex(goal_->findData(goal));
    chart_->display(learningChart(curve_, goal));
    chart_->setVisible(chart_->chart().whyEmpty.empty());
    accuracy_->setText(curve_.steps.empty() ? lackOfModel(study) : text(curve_.aboutAccuracy()));
    needs_->setText((text(curve_.aboutMoreLabels()) + ' ' + text(curve_.aboutGoal(goal))).trimmed());
    guarantee_->setText(session_.analysis() ? breakable(text(aboutRandomSamples(*session_.analysis()))) : "");
    for (QLabel* label : {needs_, guarantee_}) label->setVisible(!label->text().isEmpty());
    const StudySpec& spec = session_.spec();
    retrain_->setText(spec.isBackbone ? "Go back to the model's own classes" : "Learn all classes anew…");
    retrain_->setVisible(spec.isBackbone ? spec.model == classifier_ || !spec.fit.empty()
                                         : study.hasLogits() && !study.model().isBackbone &&
                                               study.outputs().hasFeatures() && spec.demo.empty());
}

}  // namespace beliefscope::ui
