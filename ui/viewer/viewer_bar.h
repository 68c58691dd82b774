#pragma once

#include <QMenu>

#include "core/where/overlay.h"
#include "ui/viewer/image_canvas.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The row of controls above the viewer. It only holds their state, and the viewer connects them.
class ViewerBar : public QWidget {
public:
    ViewerBar();

    OverlayKind overlayKind() const { return static_cast<OverlayKind>(overlay->currentIndex()); }
    ImageCanvas::Look look() const { return {contrast->isChecked(), seenArea->isChecked(), masks->isChecked()}; }
    /// Offers a scan at each of these scales, for a network whose input is `side` pixels wide.
    void offerScans(const std::vector<int>& scales, int side);
    int scale() const { return scan->currentData().toInt(); }

    QPushButton* const previous = makeIconButton("previous", "previousImage", "Previous image (←)");
    QPushButton* const next = makeIconButton("next", "nextImage", "Next image (→)");
    QComboBox* const overlay = makeComboBox("overlay", "Overlay");
    QComboBox* const scan = makeComboBox("scan", "Scan");
    QPushButton* const fit =
        makeIconButton("fit", "fitImage", "Fit the image (F)", "The wheel, + and − zoom. Drag to pan.");
    QPushButton* const actualSize = makeButton("1:1", "actualSize", "icon");
    QPushButton* const contrast = checkable(
        makeIconButton("contrast", "stretchContrast", "Stretch the contrast (C)", "It changes only what you see."));
    QPushButton* const beside =
        checkable(makeIconButton("beside", "beside", "Side by side (B)",
                                 "Shows the pinned image, or else the nearest reference image, at the same zoom."));
    QPushButton* const neighbours = checkable(
        makeIconButton("neighbours", "showNeighbours", "Neighbours", "The known images that are most like this one."));
    QPushButton* const whatIf = checkable(makeIconButton(
        "sliders", "showWhatIf", "What if", "Turn, blur or attack the image, and see the beliefs follow."));
    QMenu* const more = new QMenu(this);
    QAction* const seenArea = more->addAction("Outline what the &network saw");
    QAction* const masks = more->addAction("Outline the &masks");
    QAction* const score = more->addAction("&Score the overlays against the masks");
    QAction* const save = more->addAction("&Export results with the maps of all images…");
};

}  // namespace beliefscope::ui
