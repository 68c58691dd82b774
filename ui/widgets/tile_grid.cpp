#include "ui/widgets/tile_grid.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

#include "ui/state/selection.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kGap = 10;

}  // namespace

TileGrid::TileGrid(Selection& selection, int leastWidth, int captionHeight)
    : selection_(selection), leastWidth_(leastWidth), captionHeight_(captionHeight) {
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(this, &QWidget::customContextMenuRequested, &selection,
            [this, &selection](QPoint place) { emit selection.menuWanted(mapToGlobal(place)); });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, [this] { followsCurrent_ = false; });
}

int TileGrid::columns() const {
    return std::max(1, (viewport()->width() - kGap) / (scaled(leastWidth_) + kGap));
}

QSize TileGrid::pitch() const {
    const int width = std::max(2 * kGap, (viewport()->width() - kGap) / columns());
    return {width, width + scaled(captionHeight_)};
}

QRect TileGrid::tileArea(std::size_t place) const {
    const QPoint corner(static_cast<int>(place % columns()) * pitch().width() + kGap + 2,
                        static_cast<int>(place / columns()) * pitch().height() + 4 - verticalScrollBar()->value());
    return {corner, pitch() - QSize(kGap, kGap)};
}

std::optional<std::size_t> TileGrid::rowAt(QPoint position) const {
    const int line = std::max(0, position.y() + verticalScrollBar()->value()) / pitch().height();
    const auto place = static_cast<std::size_t>(line) * columns() + std::max(0, position.x() - kGap) / pitch().width();
    return place < rows().size() && tileArea(place).contains(position) ? std::optional(rows()[place]) : std::nullopt;
}

std::optional<std::size_t> TileGrid::currentPlace() const {
    const auto found = std::find(rows().begin(), rows().end(), current());
    return found == rows().end() ? std::nullopt : std::optional<std::size_t>(found - rows().begin());
}

void TileGrid::fitScrollBar() {
    const auto lines = static_cast<int>((rows().size() + columns() - 1) / columns());
    verticalScrollBar()->setRange(0, std::max(0, lines * pitch().height() + 4 - viewport()->height()));
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(pitch().height() / 4);
    viewport()->update();
}

void TileGrid::revealCurrent() {
    viewport()->update();
    const auto place = currentPlace();
    if (!place) return;
    const QRect tile = tileArea(*place).adjusted(0, -4, 0, kGap);
    const int shift = tile.top() < 0 ? tile.top() : std::max(0, tile.bottom() - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + shift);
    followsCurrent_ = true;
}

void TileGrid::resizeEvent(QResizeEvent* /*event*/) {
    const bool follows = followsCurrent_;
    fitScrollBar();
    if (follows) revealCurrent();
}

void TileGrid::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(viewport()->rect(), theme().window);
    if (rows().empty())
        return paintText(painter, viewport()->rect(), hint(), fontOfSize(14), theme().muted, Qt::AlignHCenter);
    const auto first = static_cast<std::size_t>(verticalScrollBar()->value() / pitch().height()) * columns();
    for (std::size_t place = first; place < rows().size() && tileArea(place).top() < viewport()->height(); ++place) {
        const QRectF tile = tileArea(place);
        paintTile(painter, tile, rows()[place]);
        // A frame in the ground's colour rounds the corners, which a clip would leave jagged.
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(theme().window, 4));
        painter.drawRoundedRect(tile.adjusted(-2, -2, 2, 2), 8, 8);
        const bool isCurrent = rows()[place] == current();
        const bool isPicked = isSelected(rows()[place]);
        const double width = isCurrent && hasFocus() ? 3 : isPicked ? 2 : 1;
        painter.setPen(QPen(isPicked ? theme().accent : theme().border, width));
        painter.drawRoundedRect(tile.adjusted(-width / 2, -width / 2, width / 2, width / 2), 6.5, 6.5);
    }
}

void TileGrid::mousePressEvent(QMouseEvent* event) {
    const auto row = rowAt(event->pos());
    if (row && (event->button() != Qt::RightButton || !isSelected(*row))) pick(*row, event->modifiers());
}

void TileGrid::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->modifiers() != Qt::NoModifier || !rowAt(event->pos()) || !selection_.hasScope())
        return mousePressEvent(event);
    emit selection_.closerLookWanted();
}

void TileGrid::setLeastWidth(int width) {
    leastWidth_ = std::clamp(width, kSmallestTile, kLargestTile);
    fitScrollBar();
    revealCurrent();
}

void TileGrid::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return QAbstractScrollArea::wheelEvent(event);
    setLeastWidth(qRound(leastWidth_ * std::pow(1.2, event->angleDelta().y() / 120.0)));
}

void TileGrid::keyPressEvent(QKeyEvent* event) {
    const std::ptrdiff_t all = std::ssize(rows());
    const std::ptrdiff_t page = std::max(1, viewport()->height() / pitch().height()) * columns();
    const std::map<int, std::ptrdiff_t> steps{
        {Qt::Key_Left, -1},      {Qt::Key_Right, 1},       {Qt::Key_Up, -columns()}, {Qt::Key_Down, columns()},
        {Qt::Key_PageUp, -page}, {Qt::Key_PageDown, page}, {Qt::Key_Home, -all},     {Qt::Key_End, all}};
    const auto step = steps.find(event->key());
    if (step == steps.end() || rows().empty()) return QAbstractScrollArea::keyPressEvent(event);
    const auto place = currentPlace();
    const std::ptrdiff_t wanted = place ? static_cast<std::ptrdiff_t>(*place) + step->second : 0;
    pick(rows()[std::clamp<std::ptrdiff_t>(wanted, 0, all - 1)], event->modifiers() & Qt::ShiftModifier);
}

bool TileGrid::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = rowAt(help->pos());
    QToolTip::showText(help->globalPos(), row ? tooltipOf(*row) : QString(), this);
    return true;
}

}  // namespace beliefscope::ui
