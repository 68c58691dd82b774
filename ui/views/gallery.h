#pragma once

#include "ui/state/workspace.h"
#include "ui/widgets/tile_grid.h"

namespace beliefscope::ui {

/// The study's filtered samples as tiles.
class Gallery : public TileGrid {
    Q_OBJECT

public:
    explicit Gallery(Workspace& workspace);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    const Rows& rows() const override { return workspace_.selection.filtered().rows; }
    std::optional<std::size_t> current() const override { return workspace_.selection.current(); }
    bool isSelected(std::size_t row) const override { return workspace_.selection.isSelected(row); }
    void pick(std::size_t row, Qt::KeyboardModifiers modifiers) override { workspace_.selection.pick(row, modifiers); }
    void paintTile(QPainter& painter, const QRectF& tile, std::size_t row) override;
    QString tooltipOf(std::size_t row) const override;
    QString hint() const override;

    Workspace& workspace_;
};

}  // namespace beliefscope::ui
