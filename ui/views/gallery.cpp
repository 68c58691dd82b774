#include "ui/views/gallery.h"

#include <QKeyEvent>
#include <QScrollBar>
#include <QToolTip>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/views/gallery_tile.h"

namespace beliefscope::ui {
namespace {

constexpr int kGap = 10;
constexpr int kLeastTileWidth = 118;

}  // namespace

Gallery::Gallery(Workspace& workspace) : workspace_(workspace) {
    setObjectName("gallery");
    setAccessibleName("Gallery");
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    const Selection* selection = &workspace.selection;
    connect(selection, &Selection::rowsChanged, this, &Gallery::fitScrollBar);
    connect(selection, &Selection::filterChanged, this, [this] { verticalScrollBar()->setValue(0); });
    connect(selection, &Selection::currentChanged, this, &Gallery::revealCurrent);
    connect(selection, &Selection::pinChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&workspace.pictures, &Pictures::arrived, viewport(), qOverload<>(&QWidget::update));
}

int Gallery::columns() const {
    return std::max(1, (viewport()->width() - kGap) / (scaled(kLeastTileWidth) + kGap));
}

QSize Gallery::pitch() const {
    const int width = std::max(2 * kGap, (viewport()->width() - kGap) / columns());
    return {width, width + scaled(kCaptionHeight)};
}

QRect Gallery::tileArea(std::size_t place) const {
    const QPoint corner(static_cast<int>(place % columns()) * pitch().width() + kGap + 2,
                        static_cast<int>(place / columns()) * pitch().height() + 4 - verticalScrollBar()->value());
    return {corner, pitch() - QSize(kGap, kGap)};
}

std::optional<std::size_t> Gallery::rowAt(QPoint position) const {
    const int line = std::max(0, position.y() + verticalScrollBar()->value()) / pitch().height();
    const auto place = static_cast<std::size_t>(line) * columns() + std::max(0, position.x() - kGap) / pitch().width();
    return place < rows().size() && tileArea(place).contains(position) ? std::optional(rows()[place]) : std::nullopt;
}

std::optional<std::size_t> Gallery::currentPlace() const {
    const auto found = std::find(rows().begin(), rows().end(), workspace_.selection.current());
    return found == rows().end() ? std::nullopt : std::optional<std::size_t>(found - rows().begin());
}

void Gallery::fitScrollBar() {
    const auto lines = static_cast<int>((rows().size() + columns() - 1) / columns());
    verticalScrollBar()->setRange(0, std::max(0, lines * pitch().height() + 4 - viewport()->height()));
    verticalScrollBar()->setEnabled(verticalScrollBar()->maximum() > 0);
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setSingleStep(pitch().height() / 4);
    viewport()->update();
}

void Gallery::revealCurrent() {
    viewport()->update();
    const auto place = currentPlace();
    if (!place) return;
    const QRect tile = tileArea(*place).adjusted(0, -4, 0, kGap);
    const int shift = tile.top() < 0 ? tile.top() : std::max(0, tile.bottom() - viewport()->height());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + shift);
}

void Gallery::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(viewport()->rect(), theme().window);
    if (rows().empty()) {
        const bool wantsRejected =
            workspace_.selection.filter().group == Group::Rejected && workspace_.session.rejectShare() == 0;
        const QString hint = wantsRejected ? "Nothing is rejected yet. Move the Reject slider on the left."
                                           : "Nothing matches this filter.";
        return paintText(painter, viewport()->rect(), hint, fontOfSize(14), theme().muted, Qt::AlignHCenter);
    }
    const auto first = static_cast<std::size_t>(verticalScrollBar()->value() / pitch().height()) * columns();
    for (std::size_t place = first; place < rows().size() && tileArea(place).top() < viewport()->height(); ++place) {
        const QRectF tile = tileArea(place);
        paintTile(painter, tile, workspace_, rows()[place]);
        const bool isCurrent = rows()[place] == workspace_.selection.current();
        const bool isSelected = workspace_.selection.isSelected(rows()[place]);
        const double width = isCurrent && hasFocus() ? 3 : isSelected ? 2 : 1;
        painter.setPen(QPen(isSelected ? theme().accent : theme().border, width));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(tile.adjusted(-width / 2, -width / 2, width / 2, width / 2), 6.5, 6.5);
    }
}

void Gallery::resizeEvent(QResizeEvent* /*event*/) {
    fitScrollBar();
}

void Gallery::mousePressEvent(QMouseEvent* event) {
    Selection& selection = workspace_.selection;
    const auto row = rowAt(event->pos());
    if (!row || (event->button() == Qt::RightButton && selection.isSelected(*row))) return;
    if (event->modifiers().testFlag(Qt::ControlModifier)) return selection.toggle(*row);
    if (event->modifiers().testFlag(Qt::ShiftModifier)) return selection.extendTo(*row);
    selection.select(*row);
}

void Gallery::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto row = rowAt(event->pos());
    if (event->modifiers() != Qt::NoModifier || !row) return mousePressEvent(event);
    emit workspace_.selection.closerLookWanted();
}

void Gallery::keyPressEvent(QKeyEvent* event) {
    Selection& selection = workspace_.selection;
    if (event->key() == Qt::Key_Return && selection.current()) return emit selection.closerLookWanted();
    if (event->key() == Qt::Key_Escape && selection.current()) return selection.select(*selection.current());
    const std::ptrdiff_t all = std::ssize(rows());
    const std::ptrdiff_t page = std::max(1, viewport()->height() / pitch().height()) * columns();
    const std::map<int, std::ptrdiff_t> steps{
        {Qt::Key_Left, -1},      {Qt::Key_Right, 1},       {Qt::Key_Up, -columns()}, {Qt::Key_Down, columns()},
        {Qt::Key_PageUp, -page}, {Qt::Key_PageDown, page}, {Qt::Key_Home, -all},     {Qt::Key_End, all}};
    const auto step = steps.find(event->key());
    if (step == steps.end() || rows().empty()) return QAbstractScrollArea::keyPressEvent(event);
    const auto place = currentPlace();
    const std::ptrdiff_t wanted = place ? static_cast<std::ptrdiff_t>(*place) + step->second : 0;
    const std::size_t row = rows()[std::clamp<std::ptrdiff_t>(wanted, 0, all - 1)];
    if (event->modifiers().testFlag(Qt::ShiftModifier)) return selection.extendTo(row);
    selection.select(row);
}

bool Gallery::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = rowAt(help->pos());
    QToolTip::showText(help->globalPos(), row ? tileTooltip(*workspace_.session.analysis(), *row) : QString(), this);
    return true;
}

}  // namespace beliefscope::ui
