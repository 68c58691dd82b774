#include "ui/views/gallery.h"

#include <QKeyEvent>
#include <QScrollBar>

#include "ui/views/gallery_tile.h"

namespace beliefscope::ui {
namespace {

constexpr int kLeastTileWidth = 118;

}  // namespace

Gallery::Gallery(Workspace& workspace)
    : TileGrid(workspace.selection, kLeastTileWidth, kCaptionHeight), workspace_(workspace) {
    setObjectName("gallery");
    setAccessibleName("Gallery");
    const Selection* selection = &workspace.selection;
    connect(selection, &Selection::rowsChanged, this, &Gallery::fitScrollBar);
    connect(selection, &Selection::filterChanged, this, [this] { verticalScrollBar()->setValue(0); });
    connect(selection, &Selection::currentChanged, this, &Gallery::revealCurrent);
    connect(selection, &Selection::pinChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.overlays, &Overlays::changed, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.pictures, &Pictures::arrived, viewport(), qOverload<>(&QWidget::update));
}

void Gallery::paintTile(QPainter& painter, const QRectF& tile, std::size_t row) {
    ui::paintTile(painter, tile, workspace_, row);
}

QString Gallery::tooltipOf(std::size_t row) const {
    return tileTooltip(*workspace_.session.analysis(), row);
}

QString Gallery::hint() const {
    const bool wantsRejected =
        workspace_.selection.filter().group == Group::Rejected && workspace_.session.rejectShare() == 0;
    return wantsRejected ? "Nothing is rejected yet. Move the Reject slider on the left."
                         : "Nothing matches this filter.";
}

void Gallery::keyPressEvent(QKeyEvent* event) {
    Selection& selection = workspace_.selection;
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && selection.current())
        return emit selection.closerLookWanted();
    if (event->key() == Qt::Key_Escape && selection.current()) return selection.select(*selection.current());
    TileGrid::keyPressEvent(event);
}

}  // namespace beliefscope::ui
