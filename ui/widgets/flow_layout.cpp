#include "ui/widgets/flow_layout.h"

namespace beliefscope::ui {

FlowLayout::FlowLayout(int gap) {
    setContentsMargins(0, 0, 0, 0);
    setSpacing(gap);
}

void FlowLayout::setGeometry(const QRect& area) {
    QLayout::setGeometry(area);
    arrange(area, true);
}

int FlowLayout::arrange(const QRect& area, bool movesItems) const {
    int lineHeight = 0;
    for (const QLayoutItem* item : items_) lineHeight = std::max(lineHeight, item->sizeHint().height());
    QPoint corner = area.topLeft();
    for (QLayoutItem* item : items_) {
        if (item->isEmpty()) continue;
        const QSize size = item->sizeHint();
        if (corner.x() > area.left() && corner.x() + size.width() > area.right() + 1)
            corner = {area.left(), corner.y() + lineHeight + spacing()};
        if (movesItems) item->setGeometry({corner + QPoint(0, (lineHeight - size.height()) / 2), size});
        corner.rx() += size.width() + spacing();
    }
    return corner.y() + lineHeight - area.top();
}

}  // namespace beliefscope::ui
