#pragma once

#include <QAbstractScrollArea>

#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The filtered samples as tiles. Only those in view are laid out or painted, so their number costs nothing.
class Gallery : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit Gallery(Workspace& workspace);

    /// In the viewport, of the tile at this place in the filtered order.
    QRect tileArea(std::size_t place) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    const Rows& rows() const { return workspace_.selection.filtered().rows; }
    int columns() const;
    QSize pitch() const;
    std::optional<std::size_t> rowAt(QPoint position) const;
    std::optional<std::size_t> currentPlace() const;
    void fitScrollBar();
    void revealCurrent();

    Workspace& workspace_;
};

}  // namespace beliefscope::ui
