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

    static constexpr int kSmallestTile = 70;
    static constexpr int kLargestTile = 330;
    /// Tiles are at least this wide, and share out the rest of a row. Ctrl and the wheel change it too.
    int leastWidth() const { return leastWidth_; }
    void setLeastWidth(int width);

protected:
    /// A right click asks for the menu of `selection`, and a double click for a closer look at its sample.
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
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    int columns() const;
    QSize pitch() const;
    std::optional<std::size_t> currentPlace() const;

    Selection& selection_;
    /// True from when the current tile is revealed until the user scrolls.
    bool followsCurrent_ = false;
    int leastWidth_;
    int captionHeight_;
};

}  // namespace beliefscope::ui
