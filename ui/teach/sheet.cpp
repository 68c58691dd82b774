#include "ui/teach/sheet.h"

#include <QEvent>

#include "ui/style/marks.h"
#include "ui/style/theme.h"

namespace beliefscope::ui {
namespace {

constexpr int kTitleHeight = 26;
constexpr int kRowHeight = 24;
constexpr int kNoteHeight = 54;

}  // namespace

Sheet::Sheet(const QString& name) {
    setObjectName(name);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void Sheet::display(const QString& title, std::vector<Row> rows, const QString& note) {
    title_ = title;
    rows_ = std::move(rows);
    note_ = note;
    QStringList lines;
    for (const Row& row : rows_) {
        QStringList cells;
        for (const Cell& cell : row) cells << cell.text;
        lines << cells.join(" | ");
    }
    setAccessibleName(title);
    setAccessibleDescription((lines << note).join('\n'));
    fit();
    update();
}

void Sheet::fit() {
    setFixedHeight(
        scaled(kTitleHeight + kRowHeight * static_cast<int>(rows_.size()) + (note_.isEmpty() ? 0 : kNoteHeight)));
}

void Sheet::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) fit();
}

void Sheet::paintRow(QPainter& painter, const QRectF& area, const Row& row, bool isHeading) const {
    const double firstWidth = 0.32 * area.width();
    const double width = (area.width() - firstWidth) / static_cast<double>(row.size() - 1);
    QRectF place(area.topLeft(), QSizeF(firstWidth, area.height()));
    for (const Cell& cell : row) {
        const QRectF inner = place.adjusted(2, 3, -4, -3);
        const QColor fill = theme().tint(cell.isAlarm ? theme().alarm : theme().accent, 0.3);
        if (cell.isAlarm) fillRounded(painter, inner, theme().alarmFill, 3);
        if (cell.bar * inner.width() >= 1)
            fillRounded(painter, {inner.topLeft(), QSizeF(cell.bar * inner.width(), inner.height())}, fill, 3);
        paintText(painter, inner.adjusted(4, 0, 0, 0), cell.text,
                  fontOfSize(12, isHeading ? QFont::DemiBold : QFont::Normal),
                  isHeading ? theme().muted : theme().text);
        place = {place.right(), area.top(), width, area.height()};
    }
    painter.fillRect(QRectF(area.left(), area.bottom() - 1, area.width(), 1),
                     isHeading ? theme().border : theme().track);
}

void Sheet::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF area(0, 0, width(), scaled(kTitleHeight));
    paintText(painter, area.adjusted(6, 0, 0, 0), title_, fontOfSize(14, QFont::DemiBold), theme().text);
    for (const Row& row : rows_) {
        area = {0, area.bottom(), area.width(), 1.0 * scaled(kRowHeight)};
        paintRow(painter, area, row, &row == &rows_.front());
    }
    painter.setFont(fontOfSize(12));
    painter.setPen(theme().muted);
    painter.drawText(QRectF(6, area.bottom() + 6, width() - 6, scaled(kNoteHeight)), Qt::TextWordWrap, note_);
}

}  // namespace beliefscope::ui
