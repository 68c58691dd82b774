#include "ui/inspect/neighbour_strip.h"

#include <QKeyEvent>
#include <QToolTip>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kGap = 10;
constexpr int kCaption = 31;

}  // namespace

NeighbourStrip::NeighbourStrip(Workspace& workspace, const QString& name, int side)
    : workspace_(workspace), side_(side) {
    setObjectName(name);
    setAccessibleName("Nearest samples");
    setFixedHeight(side_ + kCaption);
    setFocusPolicy(Qt::TabFocus);
    connect(&workspace.pictures, &Pictures::arrived, this, qOverload<>(&QWidget::update));
}

void NeighbourStrip::display(std::vector<Neighbour> neighbours) {
    neighbours_ = std::move(neighbours);
    focused_ = 0;
    update();
}

int NeighbourStrip::shownCount() const {
    return std::min(static_cast<int>(neighbours_.size()), (width() + kGap) / (side_ + kGap));
}

QRect NeighbourStrip::tileArea(int index) const {
    return {index * (side_ + kGap), 0, side_, height()};
}

const Neighbour* NeighbourStrip::neighbourAt(QPoint position) const {
    const int index = position.x() / (side_ + kGap);
    return index >= 0 && index < shownCount() && tileArea(index).contains(position) ? &neighbours_[index] : nullptr;
}

void NeighbourStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (int index = 0; index < shownCount(); ++index) {
        const Study& study = *workspace_.session.study();
        const auto& [row, distance, source] = neighbours_[index];
        const int classIndex = source ? source->classIndex : study.classOf(row);
        const QRectF picture(tileArea(index).topLeft(), QSizeF(side_, side_));
        workspace_.pictures.paint(painter, picture, row);
        painter.fillRect(QRectF(picture.left(), picture.bottom() - 3, side_, 3), theme().classColour(classIndex));
        const QRectF line(picture.left(), picture.bottom() + 2, side_ + kGap - 4, 14);
        paintText(painter, line, text(study.classes()[classIndex]) + (study.label(row) < 0 ? "?" : ""),
                  fontOfSize(11, QFont::DemiBold), theme().text);
        paintText(painter, line.translated(0, 14),
                  source ? formatNumber(source->support, 2) : formatNumber(distance, 2) + " away", fontOfSize(11),
                  theme().muted);
        if (!hasFocus() || index != focused_) continue;
        painter.setPen(QPen(theme().accent, 3));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(picture.adjusted(1.5, 1.5, -1.5, -1.5));
    }
}

bool NeighbourStrip::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString words;
    if (const Neighbour* neighbour = neighbourAt(help->pos())) {
        const Study& study = *workspace_.session.study();
        words = tooltip(text(study.id(neighbour->row)) +
                        (study.label(neighbour->row) < 0 ? "\nIt has no label; the model says " : "\nTrue class: ") +
                        text(study.classes()[study.classOf(neighbour->row)]));
    }
    QToolTip::showText(help->globalPos(), words, this);
    return true;
}

void NeighbourStrip::mouseReleaseEvent(QMouseEvent* event) {
    if (const Neighbour* neighbour = neighbourAt(event->pos())) workspace_.selection.select(neighbour->row);
}

void NeighbourStrip::keyPressEvent(QKeyEvent* event) {
    if (shownCount() == 0) return QWidget::keyPressEvent(event);
    switch (event->key()) {
        case Qt::Key_Left: focused_ = std::max(0, focused_ - 1); break;
        case Qt::Key_Right: focused_ = std::min(shownCount() - 1, focused_ + 1); break;
        case Qt::Key_Return: workspace_.selection.select(neighbours_[focused_].row); break;
        default: QWidget::keyPressEvent(event);
    }
    update();
}

}  // namespace beliefscope::ui
