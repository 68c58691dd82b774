#include "ui/widgets/row_chart.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include "ui/style/theme.h"

namespace beliefscope::ui {

RowChart::RowChart(int rowHeight) : rowHeight_(rowHeight) {
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::PointingHandCursor);
}

void RowChart::setRowCount(int rows, int footer) {
    rows_ = rows;
    footer_ = footer;
    focused_ = std::min(focused_, std::max(0, rows - 1));
    setFixedHeight(rows * rowHeight() + scaled(footer));
    update();
}

int RowChart::rowHeight() const {
    return scaled(rowHeight_);
}

int RowChart::rowAt(QPoint position) const {
    return rect().contains(position) && position.y() < rows_ * rowHeight() ? position.y() / rowHeight() : -1;
}

bool RowChart::event(QEvent* event) {
    if (event->type() == QEvent::StyleChange) setRowCount(rows_, footer_);
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int index = rowAt(help->pos());
    QToolTip::showText(help->globalPos(), index < 0 ? toolTip() : rowTooltip(index), this, rowArea(index));
    return true;
}

void RowChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < rows_; ++index) paintRow(painter, rowArea(index), index);
    if (height() > rows_ * rowHeight()) paintFooter(painter, rect().adjusted(0, rows_ * rowHeight(), 0, 0));
    if (!hasFocus()) return;
    painter.setPen(theme().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(QRectF(rowArea(focused_)).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

void RowChart::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && rowAt(event->pos()) >= 0) emit activated(rowAt(event->pos()));
}

void RowChart::keyPressEvent(QKeyEvent* event) {
    if (rows_ == 0) return QWidget::keyPressEvent(event);
    switch (event->key()) {
        case Qt::Key_Up: focused_ = std::max(0, focused_ - 1); break;
        case Qt::Key_Down: focused_ = std::min(rows_ - 1, focused_ + 1); break;
        case Qt::Key_Return:
        case Qt::Key_Space: emit activated(focused_); break;
        default: QWidget::keyPressEvent(event);
    }
    update();
}

}  // namespace beliefscope::ui
