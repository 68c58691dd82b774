#pragma once

#include "ui/inspect/neighbour_strip.h"
#include "ui/inspect/what_if_pane.h"
#include "ui/viewer/viewer.h"

namespace beliefscope::ui {

/// The Inspect tab: the viewer, and beside it on demand the sample's neighbours or the what-if sliders. They compute
/// only while they are visible.
class InspectView : public QWidget {
    Q_OBJECT

public:
    explicit InspectView(Workspace& workspace);

    Viewer& viewer() { return *viewer_; }
    /// Returns whether something stands beside the image, so that the settings should make room.
    bool isCrowded() const;

signals:
    void crowdingChanged();

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }
    void hideEvent(QHideEvent* event) override;

private:
    void togglePane(QPushButton* clicked);
    void forget();
    void follow();
    void requestNeighbours();

    Workspace& workspace_;
    // These record what is currently shown.
    std::shared_ptr<const Analysis> analysis_;
    std::optional<std::size_t> row_;
    std::optional<std::size_t> pinned_;

    ViewerBar* bar_ = new ViewerBar;
    Viewer* viewer_;
    QWidget* side_ = nullptr;
    WhatIfPane* whatIf_;
    QLabel* whyNoProbe_ = named(makeParagraph({}, "muted"), "whyNoProbe");
    QWidget* neighbours_ = new QWidget;
    QLabel* nearestTitle_ = makeParagraph({}, "section");
    QLabel* byClassTitle_ = makeParagraph({}, "section");
    NeighbourStrip* nearest_;
    NeighbourStrip* byClass_;
};

}  // namespace beliefscope::ui
