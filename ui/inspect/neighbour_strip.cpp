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

NeighbourStrip::NeighbourStrip(Workspace& workspace, const QString& name, int side, int mostLines)
    : workspace_(workspace), side_(side), mostLines_(mostLines) {
    setObjectName(name);
    setAccessibleName("Nearest samples");
    setFixedHeight(side_ + kCaption);
    setFocusPolicy(Qt::TabFocus);
    connect(&workspace.pictures, &Pictures::arrived, this, qOverload<>(&QWidget::update));
}

void NeighbourStrip::display(std::vector<Neighbour> neighbours) {
    neighbours_ = std::move(neighbours);
    focused_ = 0;
    fitHeight();
    update();
}

int NeighbourStrip::columns() const {
    return std::max(1, (width() + kGap) / (side_ + kGap));
}

int NeighbourStrip::shownCount() const {
    return std::min(static_cast<int>(neighbours_.size()), columns() * mostLines_);
}

void NeighbourStrip::fitHeight() {
    if (shownCount() > 0) setFixedHeight(tileArea(shownCount() - 1).bottom() + 1);
}

QRect NeighbourStrip::tileArea(int index) const {
    return {index % columns() * (side_ + kGap), index / columns() * (side_ + kCaption + 4), side_, side_ + kCaption};
}

const Neighbour* NeighbourStrip::neighbourAt(QPoint position) const {
    for (int index = 0; index < shownCount(); ++index) {
        if (tileArea(index).contains(position)) return &neighbours_[index];
    }
    return nullptr;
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
        paintText(painter, line, text(isolated(study.classes()[classIndex])) + (study.label(row) < 0 ? "?" : ""),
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
                        text(isolated(study.classes()[study.classOf(neighbour->row)])));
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
