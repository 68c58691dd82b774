#pragma once

#include "ui/plots/key_strip.h"
#include "ui/viewer/viewer_bar.h"

namespace beliefscope::ui {

/// The current sample's image with its overlay, another image beside it on demand, and a few lines under them. It
/// works only while it is visible.
class Viewer : public QWidget {
public:
    Viewer(Workspace& workspace, ViewerBar& bar);

    QWidget& figure() { return *canvas_; }
    void setOverlay(OverlayKind kind);
    /// Maps the support for this set, or what is strange if the set is ∅.
    void explainSet(const ClassSet& set);
    /// Sets the image that goes beside the current one, unless another is pinned.
    void setNearest(std::optional<std::size_t> row);

protected:
    void showEvent(QShowEvent* /*event*/) override { follow(); }
    void hideEvent(QHideEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void connectBar();
    void follow();
    void followAnalysis();
    void followImage();
    void requestOverlay();
    void displayOverlay();
    void displayOther();
    void displayPointer();
    void scoreMasks();

    Workspace& workspace_;
    ViewerBar& bar_;
    std::optional<std::size_t> row_;
    std::optional<std::size_t> nearest_;
    std::optional<ClassSet> target_;
    /// The scale of the scan that the user chose. It applies to each image that allows it.
    int wantedScale_ = 0;
    bool isShowingPlace_ = false;
    ImageCanvas* canvas_;
    ImageCanvas* other_;
    KeyStrip* key_ = new KeyStrip;
    QLabel* reading_ = named(makeParagraph({}, "note"), "overlayReading");
    QLabel* otherTitle_ = named(makeLabel({}, "note"), "otherTitle");
    QLabel* scores_ = named(makeParagraph({}), "maskScores");
    QLabel* facts_ = named(makeLabel({}, "note"), "imageFacts");
    QLabel* pixel_ = named(makeLabel({}, "note"), "pixelValue");
    QLabel* keys_ = named(makeLabel("Keys", "note"), "viewerKeys");
};

}  // namespace beliefscope::ui
