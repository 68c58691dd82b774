#include "ui/views/gallery_options.h"

#include <QActionGroup>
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
    auto* pane = new QWidget;
    column(pane, 10, 6, {makeLabel("SIZE (CTRL + WHEEL)", "section"), size});
    pane->setFocusPolicy(Qt::TabFocus);
    pane->setFocusProxy(size);

    auto* menu = new QMenu(this);
    auto* action = new QWidgetAction(menu);
    action->setDefaultWidget(pane);
    menu->addAction(action);
    menu->addSeparator();
    menu->setToolTipsVisible(true);
    auto* overlays = new QActionGroup(menu);
    for (const Term& term : overlayTerms()) {
        QAction* choice = overlays->addAction(menu->addAction(term.name));
        choice->setCheckable(true);
        choice->setToolTip(tooltip(term.meaning));
    }
    QPushButton* button = makeIconButton("view", "galleryOptions", "Size and overlay");
    button->setMenu(menu);
    setLayout(row({button}));

    connect(menu, &QMenu::aboutToShow, this, [=, &workspace, &gallery] {
        size->setValue(gallery.leastWidth());
        overlays->actions().at(static_cast<int>(workspace.overlays.galleryKind()))->setChecked(true);
        overlays->setEnabled(imageRunnerOf(*workspace.session.study()) != nullptr);
    });
    connect(size, &QSlider::valueChanged, &gallery, &TileGrid::setLeastWidth);
    connect(overlays, &QActionGroup::triggered, this, [overlays, &workspace](QAction* choice) {
        workspace.overlays.setGalleryKind(static_cast<OverlayKind>(overlays->actions().indexOf(choice)));
    });
}

}  // namespace beliefscope::ui
