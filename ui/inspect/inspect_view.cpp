#include "ui/inspect/inspect_view.h"

#include <QShortcut>

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostNeighbours = 12;

}  // namespace

InspectView::InspectView(Workspace& workspace)
    : workspace_(workspace),
      occlusion_(new OcclusionPane(workspace)),
      whatIf_(new WhatIfPane(workspace)),
      nearest_(new NeighbourStrip(workspace, "nearest")),
      byClass_(new NeighbourStrip(workspace, "nearestOfEachClass")) {
    setRole(this, "pane");
    setFocusPolicy(Qt::StrongFocus);
    nearestTitle_->setToolTip(
        tooltip("Near in the network's own features, not in pixels. Click one to inspect it.", "‖ f/‖f‖ − g/‖g‖ ‖"));
    QHBoxLayout* probes = row({occlusion_, whatIf_}, 22);
    probes->setStretch(1, 1);
    QVBoxLayout* layout = column(this, 12, 4);
    layout->addLayout(probes);
    layout->addWidget(whyNoProbe_);
    for (const auto& [title, strip] : {std::pair(nearestTitle_, nearest_), std::pair(byClassTitle_, byClass_)}) {
        layout->addSpacing(4);
        addAll(layout, {title, strip});
    }
    layout->addStretch(1);

    new QShortcut(Qt::Key_PageDown, this, this, [this] { step(1); });
    new QShortcut(Qt::Key_PageUp, this, this, [this] { step(-1); });
    connect(&workspace.session, &Session::classesChanged, this, &InspectView::forget);
    connect(&workspace.selection, &Selection::subjectChanged, this, &InspectView::follow);
}

void InspectView::hideEvent(QHideEvent* /*event*/) {
    for (const ViewLane lane : {ViewLane::Neighbours, ViewLane::Alteration, ViewLane::Sweep, ViewLane::Occlusion})
        workspace_.session.lane(lane).cancel();
    analysis_.reset();
    workspace_.selection.setStandIn({});
}

void InspectView::forget() {
    analysis_.reset();
    row_.reset();
    occlusion_->forget();
    whatIf_->forget();
    for (NeighbourStrip* strip : {nearest_, byClass_}) strip->display({});
}

void InspectView::showNothing() {
    workspace_.session.lane(ViewLane::Neighbours).cancel();
    forget();
    for (QWidget* part : std::initializer_list<QWidget*>{occlusion_, whatIf_, nearestTitle_, byClassTitle_})
        part->hide();
    whyNoProbe_->setText("Select a sample in the gallery to inspect it.");
    whyNoProbe_->show();
}

void InspectView::step(int places) {
    const Rows& rows = workspace_.selection.filtered().rows;
    if (rows.empty()) return;
    const auto place = std::find(rows.begin(), rows.end(), row_) - rows.begin();
    workspace_.selection.select(
        rows[place == std::ssize(rows) ? 0 : std::clamp<std::ptrdiff_t>(place + places, 0, std::ssize(rows) - 1)]);
}

void InspectView::follow() {
    const Selection& selection = workspace_.selection;
    const auto& analysis = workspace_.session.analysis();
    if (!isVisible() || !analysis) return;
    if (!selection.current()) return showNothing();
    // While a study fills, analyses come faster than a map can be made.
    const bool isFresh = analysis == analysis_ ||
                         (analysis_ && !analysis->study->isComplete && analysis->settings == analysis_->settings);
    if (isFresh && selection.current() == row_ && selection.pinned() == pinned_) return;
    if (selection.current() != row_) forget();
    analysis_ = analysis;
    row_ = selection.current();
    pinned_ = selection.pinned();

    const auto why = whyNoProbe(*analysis->study, *row_);
    whyNoProbe_->setText(why ? "There is no occlusion map or what-if here. " + text(*why) : "");
    whyNoProbe_->setVisible(why.has_value());
    occlusion_->setVisible(!why);
    whatIf_->setVisible(!why);
    requestNeighbours();
    if (why) return;
    whatIf_->display(analysis, *row_, pinned_);
    occlusion_->display(analysis, *row_);
}

void InspectView::requestNeighbours() {
    const Study& study = *analysis_->study;
    const QString noun = samplesNoun(study).toUpper();
    nearestTitle_->show();
    nearestTitle_->setText(study.reference() != nullptr ? "NEAREST REFERENCE " + noun
                                                        : "NEAREST OTHER " + noun + " OF THE DATA");
    byClassTitle_->setText(analysis_->verdict(*row_) == Verdict::OneOfSeveral ? "NEAREST OF EACH CLASS IN ITS SET"
                                                                              : "NEAREST OF EACH OF ITS BEST CLASSES");
    Session& session = workspace_.session;
    session.lane(ViewLane::Neighbours)
        .replace([this, analysis = analysis_, row = *row_](const Job& job, const JobLane::Post&) {
            return [this, found = findNeighbours(*analysis, row, kMostNeighbours, job)] {
                nearest_->display(found.nearest);
                byClass_->display(found.ofEachClass);
                for (QWidget* part : std::initializer_list<QWidget*>{byClassTitle_, byClass_})
                    part->setVisible(!found.ofEachClass.empty());
            };
        });
}

}  // namespace beliefscope::ui
