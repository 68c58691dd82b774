#include "ui/views/evaluate_view.h"

#include "core/methods/catalogue.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

QString outcomeOf(const Analysis& analysis, double share) {
    const Study& study = *analysis.study;
    const Evaluation& evaluation = analysis.evaluation;
    const RejectPoint point = evaluation.curve.at(share);
    if (share == 0) return "Drag the threshold across a plot to reject the most doubtful " + samplesNoun(study) + ".";
    if (point.rejected == 0)
        return "Nothing is rejected yet: equally doubtful samples leave together, and too few are asked for.";
    QString outcome = QString("Rejecting the %1 most doubtful (%2)").arg(count(point.rejected), percent(point.share));
    outcome += point.kept.ada
                   ? QString(" takes ADA from %1 to %2.").arg(figure(evaluation.scores.ada), figure(point.kept.ada))
                   : QString(" leaves a mean set size of %1.").arg(figure(point.kept.meanSize, 2));
    if (const auto caught = rejectedShare(analysis.decisions, evaluation.outOfDomainRows(), point)) {
        outcome += QString(" It also rejects %1 of the foreign %2.").arg(percent(*caught, 0), samplesNoun(study));
    }
    return outcome;
}

QString countsFor(const Analysis& analysis, int content) {
    const Study& study = *analysis.study;
    const QString ordinary = count(study.inDomainRows(study.data()).size());
    if (content == MethodTable::DataScores) {
        const auto accuracy = analysis.evaluation.accuracy;
        return ordinary + ' ' + samplesNoun(study) + ", before rejection" +
               (accuracy ? "; model accuracy " + percent(*accuracy, 2) : "");
    }
    if (content == MethodTable::AllOutOfDomain) return "each against " + ordinary + " ordinary";
    const auto& result = analysis.evaluation.outOfDomain.at(content - MethodTable::FirstOutOfDomainSet);
    return count(result.rows.size()) + " foreign against " + ordinary + " ordinary";
}

}  // namespace

EvaluateView::EvaluateView(Workspace& workspace) : workspace_(workspace) {
    setRole(this, "pane");
    outcome_->setObjectName("outcome");
    outcome_->setMinimumHeight(36);
    counts_->setMinimumWidth(1);
    content_->setMinimumWidth(250);
    QHBoxLayout* outcomeRow = row({outcome_, showRejected_});
    outcomeRow->setStretch(0, 1);
    QVBoxLayout* layout = column(this, 12, 8);
    layout->addLayout(makeMethodBoxes());
    layout->addWidget(plot_, 1);
    layout->addLayout(outcomeRow);
    layout->addLayout(row({content_, counts_, nullptr}, 10));
    layout->addWidget(table_);

    Session* session = &workspace.session;
    connect(session, &Session::studyReplaced, this, &EvaluateView::forgetStudy);
    connect(session, &Session::analysisChanged, this, &EvaluateView::requestComparison);
    connect(session, &Session::rejectChanged, this, &EvaluateView::displayThreshold);
    connect(session, &Session::stopped, this, &EvaluateView::showCurrentAloneIfStale);
    connect(plot_, &RejectPlot::shareDragged, session, &Session::setRejectShare);
    connect(content_, &QComboBox::activated, this, &EvaluateView::display);
    connect(table_, &MethodTable::methodChosen, this, &EvaluateView::chooseMethod);
    connect(showRejected_, &QPushButton::clicked, this,
            [this] { workspace_.selection.leadTo({.group = Group::Rejected}); });
}

QLayout* EvaluateView::makeMethodBoxes() {
    QHBoxLayout* layout = row({}, 12);
    for (const Method& method : methodCatalogue()) {
        auto* box = new QCheckBox(text(method.title));
        box->setObjectName("curve " + text(method.name));
        box->setChecked(true);
        box->setMinimumWidth(40);
        connect(box, &QCheckBox::clicked, this, &EvaluateView::display);
        boxes_[&method] = box;
        layout->addWidget(box);
    }
    layout->addStretch();
    return layout;
}

void EvaluateView::forgetStudy() {
    current_.reset();
    comparison_.clear();
    plot_->display(nullptr, {});
}

void EvaluateView::showEvent(QShowEvent* /*event*/) {
    if (current_ == workspace_.session.analysis() && comparison_.size() > 1) return;
    requestComparison();
    showCurrentAloneIfStale();
}

void EvaluateView::showCurrentAloneIfStale() {
    if (current_ == workspace_.session.analysis()) return;
    current_ = workspace_.session.analysis();
    comparison_ = {current_};
    display();
}

void EvaluateView::requestComparison() {
    Session& session = workspace_.session;
    if (!isVisible() || !session.analysis()) return;
    session.schedule(session.comparisonLane(), [this, current = session.analysis(), previous = comparison_](
                                                   const Job& job, const JobLane::Post&) {
        return [this, current, comparison = compareMethods(current, job, previous)] {
            current_ = current;
            comparison_ = comparison;
            display();
        };
    });
    if (!current_) showCurrentAloneIfStale();
}

void EvaluateView::display() {
    if (!current_) return;
    for (const auto& [method, box] : boxes_) {
        const auto why = whyCannotRun(*method, *current_->study);
        const bool isCurrent = method == &current_->method();
        box->setEnabled(!why);
        box->setChecked(isCurrent || box->isChecked());
        box->setToolTip(tooltip(why         ? text(*why)
                                : isCurrent ? "The chosen method is always drawn."
                                            : "Draw this method's curves."));
    }
    Comparison others = comparison_;
    std::erase_if(others,
                  [&](const auto& other) { return other == current_ || !boxes_.at(&other->method())->isChecked(); });
    plot_->display(current_, std::move(others));
    fillContentChoices(*current_);
    table_->display(comparison_, current_->method(), content_->currentIndex());
    counts_->setText(countsFor(*current_, content_->currentIndex()));
    displayThreshold();
}

void EvaluateView::fillContentChoices(const Analysis& analysis) {
    const int chosen = content_->currentIndex();
    content_->clear();
    content_->addItem("Scores on the data");
    const auto& sets = analysis.evaluation.outOfDomain;
    if (!sets.empty()) content_->addItem("Finding foreign: mean of " + counted(sets.size(), "set"));
    for (const OutOfDomainResult& result : sets) content_->addItem("Finding foreign: " + text(result.name));
    content_->setCurrentIndex(chosen > 0 && chosen < content_->count() ? chosen : 0);
    content_->setVisible(!sets.empty());
}

void EvaluateView::displayThreshold() {
    if (!current_) return;
    const double share = workspace_.session.rejectShare();
    plot_->setShare(share);
    outcome_->setText(outcomeOf(*current_, share));
    showRejected_->setVisible(current_->evaluation.curve.at(share).rejected > 0);
}

void EvaluateView::chooseMethod(const std::string& name) {
    Settings settings = workspace_.session.settings();
    settings.method = name;
    workspace_.session.setSettings(settings);
}

}  // namespace beliefscope::ui
