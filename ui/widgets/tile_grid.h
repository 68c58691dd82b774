#pragma once

#include <QAbstractScrollArea>
#include <optional>

#include "core/base/rows.h"

namespace beliefscope::ui {

class Selection;

/// Samples as square pictures with captions. Only those in view are laid out or painted, so their number costs nothing.
class TileGrid : public QAbstractScrollArea {
public:
    /// In the viewport, of the tile at this place in the order.
    QRect tileArea(std::size_t place) const;

protected:
    /// A right click asks for the menu of `selection`.
    TileGrid(Selection& selection, int leastWidth, int captionHeight);

    virtual const Rows& rows() const = 0;
    virtual std::optional<std::size_t> current() const = 0;
    virtual bool isSelected(std::size_t row) const { return row == current(); }
    virtual void pick(std::size_t row, Qt::KeyboardModifiers modifiers) = 0;
    virtual void paintTile(QPainter& painter, const QRectF& tile, std::size_t row) = 0;
    virtual QString tooltipOf(std::size_t row) const = 0;
    /// In place of the tiles, where there are none.
    virtual QString hint() const = 0;

    std::optional<std::size_t> rowAt(QPoint position) const;
    void fitScrollBar();
    void revealCurrent();

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitScrollBar(); }
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int columns() const;
    QSize pitch() const;
    std::optional<std::size_t> currentPlace() const;

    int leastWidth_;
    int captionHeight_;
};

}  // namespace beliefscope::ui
