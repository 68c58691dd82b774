#include "ui/inspect/inspect_view.h"

#include <QScrollArea>

#include "core/analysis/probe.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostNeighbours = 9;
constexpr int kSideWidth = 262;

}  // namespace

InspectView::InspectView(Workspace& workspace)
    : workspace_(workspace),
      viewer_(new Viewer(workspace, *bar_)),
      whatIf_(new WhatIfPane(workspace)),
      nearest_(new NeighbourStrip(workspace, "nearest", 74, 3)),
      byClass_(new NeighbourStrip(workspace, "nearestOfEachClass", 74, 2)) {
    setRole(this, "pane");
    setFocusProxy(viewer_);
    nearestTitle_->setToolTip(
        tooltip("Near in the network's own features, not in pixels. Click one to inspect it.", "‖ f/‖f‖ − g/‖g‖ ‖"));
    column(neighbours_, 0, 6, {nearestTitle_, nearest_, byClassTitle_, byClass_});
    auto* panes = new QWidget;
    column(panes, 0, 6, {whatIf_, whyNoProbe_, neighbours_, nullptr});
    side_ = scrollingPane(panes, 0);
    setScaledWidth(*side_, kSideWidth);
    side_->hide();
    QVBoxLayout* layout = column(this, 0, 6, {bar_});
    layout->setContentsMargins(12, 8, 12, 4);
    layout->addLayout(row({viewer_, side_}, 12), 1);

    for (QPushButton* button : {bar_->neighbours, bar_->whatIf, bar_->beside})
        onClick(button, this, [this, button] { togglePane(button); });
    connect(bar_->save, &QAction::triggered, &workspace.selection, &Selection::placesExportWanted);
    connect(&workspace.session, &Session::classesChanged, this, &InspectView::forget);
    connect(&workspace.selection, &Selection::subjectChanged, this, &InspectView::follow);
}

bool InspectView::isCrowded() const {
    return !side_->isHidden() || bar_->beside->isChecked();
}

void InspectView::togglePane(QPushButton* clicked) {
    if (clicked == bar_->neighbours) bar_->whatIf->setChecked(false);
    if (clicked == bar_->whatIf) bar_->neighbours->setChecked(false);
    side_->setVisible(bar_->neighbours->isChecked() || bar_->whatIf->isChecked());
    forget();
    workspace_.selection.setStandIn({});
    follow();
    emit crowdingChanged();
}

void InspectView::hideEvent(QHideEvent* /*event*/) {
    for (const ViewLane lane : {ViewLane::Neighbours, ViewLane::Alteration, ViewLane::Sweep})
        workspace_.session.lane(lane).cancel();
    analysis_.reset();
    workspace_.selection.setStandIn({});
}

void InspectView::forget() {
    analysis_.reset();
    row_.reset();
    whatIf_->forget();
    viewer_->setNearest({});
    for (NeighbourStrip* strip : {nearest_, byClass_}) strip->display({});
}

void InspectView::follow() {
    const Selection& selection = workspace_.selection;
    const auto& analysis = workspace_.session.analysis();
    if (!isVisible()) return;
    for (QPushButton* button : {bar_->neighbours, bar_->whatIf}) button->setVisible(analysis != nullptr);
    if (!analysis || !selection.current()) {
        workspace_.session.lane(ViewLane::Neighbours).cancel();
        for (QWidget* part : std::initializer_list<QWidget*>{whatIf_, neighbours_}) part->hide();
        return forget();
    }
    // While a study fills, analyses come faster than the panes can follow.
    const bool isFresh = analysis == analysis_ ||
                         (analysis_ && !analysis->study->isComplete && analysis->settings == analysis_->settings);
    if (isFresh && selection.current() == row_ && selection.pinned() == pinned_) return;
    if (selection.current() != row_) forget();
    analysis_ = analysis;
    row_ = selection.current();
    pinned_ = selection.pinned();

    const auto why = whyNoProbe(*analysis->study, *row_);
    const bool wantsWhatIf = bar_->whatIf->isChecked();
    whyNoProbe_->setText("There is no what-if here. " + text(why.value_or("")));
    whyNoProbe_->setVisible(wantsWhatIf && why);
    whatIf_->setVisible(wantsWhatIf && !why);
    neighbours_->setVisible(bar_->neighbours->isChecked());
    if (bar_->neighbours->isChecked() || bar_->beside->isChecked()) requestNeighbours();
    if (wantsWhatIf && !why) whatIf_->display(analysis, *row_, pinned_);
}

void InspectView::requestNeighbours() {
    const Study& study = *analysis_->study;
    const QString noun = samplesNoun(study).toUpper();
    nearestTitle_->setText(study.reference() != nullptr ? "NEAREST REFERENCE " + noun
                                                        : "NEAREST OTHER " + noun + " OF THE DATA");
    byClassTitle_->setText(analysis_->verdict(*row_) == Verdict::OneOfSeveral ? "NEAREST OF EACH CLASS IN ITS SET"
                                                                              : "NEAREST OF EACH OF ITS BEST CLASSES");
    Session& session = workspace_.session;
    session.lane(ViewLane::Neighbours)
        .replace([this, analysis = analysis_, row = *row_](const Job& job, const JobLane::Post&) {
            return [this, found = findNeighbours(*analysis, row, kMostNeighbours, job)] {
                nearest_->display(found.nearest);
                if (!found.nearest.empty()) viewer_->setNearest(found.nearest.front().row);
                byClass_->display(found.ofEachClass);
                for (QWidget* part : std::initializer_list<QWidget*>{byClassTitle_, byClass_})
                    part->setVisible(!found.ofEachClass.empty());
            };
        });
}

}  // namespace beliefscope::ui
