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
    const QString ordinary = count(analysis.evaluation.rows.size());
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
    counts_->setObjectName("evaluated");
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
    connect(&workspace.selection, &Selection::filterChanged, this, &EvaluateView::requestComparison);
    connect(&workspace.marking, &Marking::changed, this, &EvaluateView::requestComparison);
    connect(plot_, &RejectPlot::shareDragged, this, &EvaluateView::dragThreshold);
    connect(content_, &QComboBox::activated, this, &EvaluateView::display);
    connect(table_, &MethodTable::methodChosen, this, &EvaluateView::chooseMethod);
    connect(showRejected_, &QPushButton::clicked, this, [this] {
        workspace_.selection.leadTo({.group = Group::Rejected, .classIndex = workspace_.selection.filter().classIndex});
    });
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
    current_ = source_ = nullptr;
    comparison_ = whole_ = {};
    plot_->display(nullptr, {});
}

void EvaluateView::showEvent(QShowEvent* /*event*/) {
    requestComparison();
    showCurrentAloneIfStale();
}

void EvaluateView::showCurrentAloneIfStale() {
    const auto& analysis = workspace_.session.analysis();
    if (!analysis || !isVisible()) return;
    const auto rows = rowsToEvaluate(*analysis, workspace_.selection.filter(), workspace_.marking.byRow());
    if (source_ == analysis && !rows && !isNarrowed()) return;
    source_ = analysis;
    current_ = rows ? std::make_shared<const Analysis>(narrowed(*analysis, *rows)) : analysis;
    comparison_ = {current_};
    display();
}

void EvaluateView::requestComparison() {
    Session& session = workspace_.session;
    if (!isVisible() || !session.analysis()) return;
    session.schedule(session.lane(ViewLane::Comparison),
                     [this, source = session.analysis(), previous = whole_, filter = workspace_.selection.filter(),
                      marks = workspace_.marking.byRow()](const Job& job, const JobLane::Post&) {
                         const bool isKnown = std::find(previous.begin(), previous.end(), source) != previous.end();
                         const Comparison whole = isKnown ? previous : compareMethods(source, job, previous);
                         Comparison shown = whole;
                         if (const auto rows = rowsToEvaluate(*source, filter, marks)) {
                             for (auto& analysis : shown)
                                 analysis = std::make_shared<const Analysis>(narrowed(*analysis, *rows));
                         }
                         return [this, source, whole, shown] {
                             source_ = source;
                             whole_ = whole;
                             current_ = shown.at(std::find(whole.begin(), whole.end(), source) - whole.begin());
                             comparison_ = shown;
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
    counts_->setText((isNarrowed() ? "Filtered: " : "") + countsFor(*current_, content_->currentIndex()));
    setRole(counts_, isNarrowed() ? "caution" : "note");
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
    double share = workspace_.session.rejectShare();
    if (isNarrowed()) {
        const bool isAsDragged = share == shareUnderSameThreshold(*current_, draggedShare_, *source_);
        share = isAsDragged ? draggedShare_ : shareUnderSameThreshold(*source_, share, *current_);
    }
    plot_->setShare(share);
    outcome_->setText(outcomeOf(*current_, share));
    showRejected_->setVisible(current_->evaluation.curve.at(share).rejected > 0);
}

/// There is one threshold for all the data, whatever the filter.
void EvaluateView::dragThreshold(double share) {
    if (!current_) return;
    draggedShare_ = share;
    workspace_.session.setRejectShare(isNarrowed() ? shareUnderSameThreshold(*current_, share, *source_) : share);
    displayThreshold();
}

void EvaluateView::chooseMethod(const std::string& name) {
    Settings settings = workspace_.session.settings();
    settings.method = name;
    workspace_.session.setSettings(settings);
}

}  // namespace beliefscope::ui
