#include "ui/evaluate/evaluate_view.h"

#include "ui/evaluate/goal_pane.h"
#include "ui/evaluate/method_table.h"
#include "ui/evaluate/plot_pane.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

QString countsFor(const Analysis& analysis, int content) {
    const Study& study = *analysis.study;
    const QString ordinary = count(analysis.evaluation.rows.size());
    if (content == MethodTable::DataScores) {
        const auto accuracy = analysis.evaluation.accuracy;
        const std::size_t labelled = analysis.evaluation.labelled;
        const QString labels = labelled == analysis.evaluation.rows.size() ? "all"
                               : labelled == 0                             ? "none"
                                                                           : count(labelled);
        return ordinary + ' ' + samplesNoun(study) + " (" + labels + " labelled), before rejection" +
               (accuracy ? "; model accuracy " + percent(*accuracy, 2) : "");
    }
    if (content == MethodTable::AllOutOfDomain) return "each against " + ordinary + " ordinary";
    const auto& result = analysis.evaluation.outOfDomain.at(content - MethodTable::FirstOutOfDomainSet);
    return count(result.rows.size()) + " out-of-domain against " + ordinary + " ordinary";
}

}  // namespace

EvaluateView::EvaluateView(Workspace& workspace)
    : session_(workspace.session), feed_(workspace), plots_(new PlotPane(workspace, feed_)), table_(new MethodTable) {
    setRole(this, "pane");
    counts_->setMinimumWidth(1);
    content_->setMinimumWidth(250);
    QVBoxLayout* layout = column(this, 12, 8);
    QHBoxLayout* notice = row({unlabelled_, checkBatch_});
    notice->setStretch(0, 1);
    layout->addLayout(notice);
    layout->addWidget(plots_, 1);
    layout->addWidget(new GoalPane(workspace.session));
    layout->addSpacing(4);
    addAll(layout, {makeLabel("WHICH METHOD TO TRUST", "section"), verdict_});
    layout->addLayout(row({content_, counts_, nullptr}, 10));
    layout->addWidget(table_);
    QHBoxLayout* last = row({absent_, runSlow_});
    last->setStretch(0, 1);
    layout->addLayout(last);

    connect(&feed_, &ComparisonFeed::changed, this, &EvaluateView::display);
    connect(&feed_, &ComparisonFeed::ranked, this, &EvaluateView::display);
    connect(content_, &QComboBox::activated, this, &EvaluateView::display);
    connect(table_, &MethodTable::methodChosen, this, &EvaluateView::chooseMethod);
    onClick(checkBatch_, this, [&workspace] { emit workspace.selection.batchWanted(false); });
    onClick(runSlow_, &feed_, &ComparisonFeed::includeSlowMethods);
}

void EvaluateView::display() {
    const bool lacksLabels = feed_.source() && feed_.source()->evaluation.labelled == 0;
    unlabelled_->setText(lacksLabels && feed_.source()->study->model().head
                             ? "The labelled samples all train or calibrate the model, so none is left to measure on "
                               "here. The Label tab shows its accuracy."
                             : "The data has no labels, so accuracy cannot be measured here. The Batch page says "
                               "whether it has drifted and what is new, and its spot check measures the accuracy.");
    unlabelled_->setVisible(lacksLabels);
    checkBatch_->setVisible(lacksLabels);
    if (!feed_.current()) {
        table_->setRowCount(0);
        counts_->clear();
        return verdict_->setText(session_.lane(ViewLane::Comparison).isBusy() ? "Comparing the methods…" : "");
    }
    const Analysis& current = *feed_.current();
    fillContentChoices(current);
    table_->display(feed_.analyses(), feed_.ranking(), current.method(), content_->currentIndex());
    counts_->setText((feed_.isNarrowed() ? "Filtered: " : "") + countsFor(current, content_->currentIndex()));
    setRole(counts_, feed_.isNarrowed() ? "caution" : "note");
    const bool isComing = session_.lane(ViewLane::Comparison).isBusy();
    verdict_->setText(feed_.ranking() != nullptr ? text(feed_.ranking()->verdict())
                      : isComing                 ? "Comparing the methods…"
                                                 : "The comparison was stopped. Open this tab again to finish it.");
    displayLeftOut();
}

void EvaluateView::displayLeftOut() {
    QStringList slow;
    QStringList unable;
    QStringList reasons;
    for (const LeftOut& absent : feed_.leftOut()) {
        (absent.isSlow ? slow : unable) << text(absent.method->title);
        if (!absent.isSlow) reasons << text(absent.reason);
    }
    absent_->setText(
        ((slow.isEmpty() ? "" : "Not yet run, since they run the network again: " + slow.join(", ") + ". ") +
         (unable.isEmpty() ? "" : "Cannot run on this study: " + unable.join(", ") + '.'))
            .trimmed());
    absent_->setToolTip(reasons.isEmpty() ? QString() : tooltip(reasons.join('\n')));
    runSlow_->setVisible(!slow.isEmpty());
}

void EvaluateView::fillContentChoices(const Analysis& analysis) {
    const int chosen = content_->currentIndex();
    content_->clear();
    content_->addItem("Scores on the data");
    const auto& sets = analysis.evaluation.outOfDomain;
    if (!sets.empty()) content_->addItem("Out-of-domain: mean of " + counted(sets.size(), "set"));
    for (const OutOfDomainResult& result : sets) content_->addItem("Out-of-domain: " + text(result.name));
    content_->setCurrentIndex(chosen > 0 && chosen < content_->count() ? chosen : 0);
    content_->setVisible(!sets.empty());
}

void EvaluateView::chooseMethod(const std::string& name) {
    Settings settings = session_.settings();
    settings.method = name;
    session_.setSettings(settings);
}

}  // namespace beliefscope::ui
