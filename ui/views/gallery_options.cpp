#include "ui/views/gallery_options.h"

#include <QMenu>
#include <QSlider>
#include <QWidgetAction>

#include "core/run/runner.h"
#include "ui/viewer/overlay_painting.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

GalleryOptions::GalleryOptions(Workspace& workspace, Gallery& gallery) {
    auto* size = named(new QSlider(Qt::Horizontal), "thumbnailSize", "Size of the thumbnails");
    size->setRange(TileGrid::kSmallestTile, TileGrid::kLargestTile);
    size->setSingleStep(20);
    size->setPageStep(60);
    size->setMinimumSize(190, 20);
    QComboBox* overlay = makeComboBox("galleryOverlay", "Overlay");
    listOverlays(*overlay);
    QLabel* overlayTitle = makeLabel("OVERLAY", "section");
    auto* pane = new QWidget;
    column(pane, 10, 6, {makeLabel("SIZE (CTRL + WHEEL)", "section"), size, overlayTitle, overlay});

    auto* menu = new QMenu(this);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(pane);
    menu->addAction(action);
    QPushButton* button = makeIconButton("view", "galleryOptions", "Size and overlay");
    button->setMenu(menu);
    setLayout(row({button}));

    connect(menu, &QMenu::aboutToShow, this, [=, &workspace, &gallery] {
        size->setValue(gallery.leastWidth());
        overlay->setCurrentIndex(static_cast<int>(workspace.overlays.galleryKind()));
        overlay->setEnabled(imageRunnerOf(*workspace.session.study()) != nullptr);
    });
    connect(size, &QSlider::valueChanged, &gallery, &TileGrid::setLeastWidth);
    connect(overlay, &QComboBox::activated, this, [menu, &workspace](int item) {
        workspace.overlays.setGalleryKind(static_cast<OverlayKind>(item));
        menu->close();
    });
}

}  // namespace beliefscope::ui
