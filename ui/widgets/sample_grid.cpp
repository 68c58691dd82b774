#include "ui/widgets/sample_grid.h"

#include <QScrollBar>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kLineHeight = 14;

}  // namespace

SampleGrid::SampleGrid(const QString& name, Workspace& workspace, Thumbnails& thumbnails, int leastWidth, int lines)
    : TileGrid(workspace.selection, leastWidth, kLineHeight * (lines + 1)),
      selection_(workspace.selection),
      marking_(workspace.marking),
      thumbnails_(thumbnails) {
    setObjectName(name);
    setAccessibleName("Samples");
    connect(&thumbnails, &Thumbnails::arrived, viewport(), qOverload<>(&QWidget::update));
    connect(&selection_, &Selection::subjectChanged, viewport(), qOverload<>(&QWidget::update));
}

void SampleGrid::display(Rows rows, Describe describe, const QString& hint, Rows studyRows) {
    if (rows != rows_) verticalScrollBar()->setValue(0);
    rows_ = std::move(rows);
    describe_ = std::move(describe);
    hint_ = hint;
    studyRows_ = std::move(studyRows);
    fitScrollBar();
    shareScope();
}

void SampleGrid::shareScope() {
    if (isVisible())
        selection_.setScope(Selection::Scope::Listed, studyRows_.empty() ? Rows() : select(studyRows_, rows_));
}

void SampleGrid::showEvent(QShowEvent* /*event*/) {
    shareScope();
    setCurrent(current_);
}

bool SampleGrid::isSelected(std::size_t row) const {
    return studyRows_.empty() ? row == current_ : selection_.isSelected(studyRows_[row]);
}

void SampleGrid::pick(std::size_t row, Qt::KeyboardModifiers modifiers) {
    if (!studyRows_.empty()) selection_.pick(studyRows_[row], modifiers);
    emit picked(row);
}

void SampleGrid::setCurrent(std::optional<std::size_t> row) {
    current_ = row;
    if (isVisible() && row && *row < studyRows_.size() && selection_.current() != studyRows_[*row])
        selection_.select(studyRows_[*row]);
    revealCurrent();
}

void SampleGrid::paintTile(QPainter& painter, const QRectF& area, std::size_t row) {
    const Tile tile = describe_(row);
    const QRectF picture(area.topLeft(), QSizeF(area.width(), area.width()));
    painter.fillRect(area, isSelected(row) ? theme().selected : theme().panel);
    paintPicture(painter, picture, thumbnails_, row, tile.image, tile.id);
    if (!studyRows_.empty()) paintMark(painter, picture, marking_.of(studyRows_[row]));
    QRectF line(area.left() + 6, picture.bottom() + 9, area.width() - 10, scaled(kLineHeight + 1));
    paintSetBar(painter, {line.left(), picture.bottom() + 4, area.width() - 12, 3}, tile.classes, tile.classCount);
    for (qsizetype index = 0; index < tile.lines.size(); ++index) {
        const QColor colour = tile.isWrong && index + 1 == tile.lines.size() ? theme().alarm
                              : index == 0                                   ? theme().text
                                                                             : theme().muted;
        paintText(painter, line, tile.lines[index], fontOfSize(11, index == 0 ? QFont::DemiBold : QFont::Normal),
                  colour);
        line.translate(0, scaled(kLineHeight));
    }
}

QString SampleGrid::tooltipOf(std::size_t row) const {
    const Tile tile = describe_(row);
    return tooltip(tile.id + '\n' + tile.lines.join('\n'));
}

void paintPicture(QPainter& painter, const QRectF& area, Thumbnails& thumbnails, std::size_t row,
                  const ImageSource& image, const QString& id) {
    painter.fillRect(area, theme().track);
    if (image.exists()) return static_cast<void>(thumbnails.paint(painter, area, row, image));
    paintText(painter, area.adjusted(4, 0, -4, 0), "Row " + id, fontOfSize(12, QFont::DemiBold), theme().muted,
              Qt::AlignHCenter);
}

}  // namespace beliefscope::ui
