#include "ui/viewer/viewer_bar.h"

#include <QAbstractItemView>
#include <QComboBox>

#include "ui/viewer/overlay_painting.h"

namespace beliefscope::ui {

ViewerBar::ViewerBar() {
    for (const Term& term : overlayTerms()) {
        overlay->addItem(term.name);
        overlay->setItemData(overlay->count() - 1, tooltip(term.meaning), Qt::ToolTipRole);
    }
    overlay->view()->setMinimumWidth(190);
    setHelp(overlay, "What is drawn over the image. O steps through the overlays.");
    setHelp(scan,
            "The network saw this image shrunk. A scan shows it crops instead, and judges them against crops of the "
            "reference images.");
    setHelp(actualSize, "Actual size (Z)");
    setScaledWidth(*overlay, 176);
    setScaledWidth(*scan, 136);
    for (QWidget* part : std::initializer_list<QWidget*>{overlay, scan, actualSize}) part->setFocusPolicy(Qt::TabFocus);
    for (QAction* outline : {seenArea, masks}) {
        outline->setCheckable(true);
        outline->setChecked(true);
    }
    more->insertSeparator(score);
    QPushButton* menu = makeIconButton("more", "viewerOptions", "More");
    menu->setMenu(more);
    setLayout(
        row({previous, next, overlay, scan, nullptr, fit, actualSize, contrast, beside, neighbours, whatIf, menu}, 4));
    offerScans({}, 0);
}

void ViewerBar::offerScans(const std::vector<int>& scales, int side) {
    scan->clear();
    scan->addItem("Whole image", 0);
    for (const int each : scales) scan->addItem(QString("Scan at %1 px").arg(each * side), each);
    scan->setVisible(!scales.empty());
}

}  // namespace beliefscope::ui
