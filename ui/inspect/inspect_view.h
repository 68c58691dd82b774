#pragma once

#include "ui/inspect/neighbour_strip.h"
#include "ui/inspect/occlusion_pane.h"
#include "ui/inspect/what_if_pane.h"

namespace beliefscope::ui {

/// The Inspect tab. It shows why the current sample got its set, what would change that, and which samples it
/// resembles. It computes only while it is visible.
class InspectView : public QWidget {
public:
    explicit InspectView(Workspace& workspace);
    /// Shows the occlusion map for this set's mass.
    void explainSet(const ClassSet& set) { occlusion_->choose(set); }

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }
    void hideEvent(QHideEvent* event) override;

private:
    void forget();
    void showNothing();
    void follow();
    void requestNeighbours();
    void step(int places);

    Workspace& workspace_;
    // These record what is currently shown.
    std::shared_ptr<const Analysis> analysis_;
    std::optional<std::size_t> row_;
    std::optional<std::size_t> pinned_;

    OcclusionPane* occlusion_;
    WhatIfPane* whatIf_;
    QLabel* whyNoProbe_ = named(makeParagraph({}, "muted"), "whyNoProbe");
    QLabel* nearestTitle_ = makeLabel({}, "section");
    QLabel* byClassTitle_ = makeLabel({}, "section");
    NeighbourStrip* nearest_;
    NeighbourStrip* byClass_;
};

}  // namespace beliefscope::ui
