#include "ui/teach/working_charts.h"

#include "ui/map/field_painting.h"
#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr double kMarkerColumn = 16;

void paintHistogram(QPainter& painter, const QRectF& area, const std::vector<float>& bins, const QColor& colour) {
    QRectF bar(area.bottomLeft(), QSizeF(area.width() / static_cast<double>(bins.size()), 0));
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const float share : bins) {
        if (share > 0) painter.fillRect(bar.adjusted(0, -0.9 * share * area.height(), 0, 0), colour);
        bar.translate(bar.width(), 0);
    }
    painter.setRenderHint(QPainter::Antialiasing);
}

void paintCurve(QPainter& painter, const QRectF& area, const std::vector<float>& heights, const QColor& colour) {
    QPolygonF line;
    const double step = area.width() / static_cast<double>(heights.size() - 1);
    for (const float height : heights)
        line << QPointF(area.left() + step * static_cast<double>(line.size()), area.bottom() - height * area.height());
    painter.setPen(QPen(colour, 1));
    painter.drawPolyline(line);
}

/// The probe's logit lies `along` of the way across, and meets the bell at `height`.
void paintReading(QPainter& painter, const QRectF& area, double along, double height) {
    const QPointF meeting(area.left() + std::clamp(along, 0.0, 1.0) * area.width(),
                          area.bottom() - height * area.height());
    painter.fillRect(QRectF(meeting.x() - 0.5, area.top(), 1, area.height()), theme().muted);
    fillRounded(painter, QRectF(meeting, meeting).adjusted(-2.5, -2.5, 2.5, 2.5), theme().text, 2.5);
}

void paintMassColumn(QPainter& painter, const QRectF& column, const WorkedExample& working, const Study& study) {
    const MapColours colours(study.classCount());
    std::vector<int> classes;
    double top = 1;
    for (std::size_t j = 0; j <= working.staircase.size(); ++j) {
        const double bottom = j < working.staircase.size() ? working.staircase[j].possibility : 0;
        const QRectF slab(column.left(), column.bottom() - top * column.height(), 22, (top - bottom) * column.height());
        const bool isChosen = ClassSet(classes).matches(working.decided);
        if (slab.height() >= 1) paintRegionSwatch(painter, slab, ClassSet(classes), colours);
        if (slab.height() >= scaled(12)) {
            const QFont font = fontOfSize(11, isChosen ? QFont::Bold : QFont::Normal);
            const QRectF words(QPointF(slab.right() + 5, slab.top()), QPointF(column.right(), slab.bottom()));
            const bool isEnd = classes.size() % study.classes().size() == 0;
            const QString name = isEnd ? text(nameOfSet(study, classes))
                                       : classesThatFit(study.classes(), classes, font, words.width() - scaled(30));
            paintText(painter, words, formatNumber(top - bottom, 2) + ' ' + name, font, theme().text);
        }
        if (j < working.staircase.size()) classes.push_back(working.staircase[j].classIndex);
        top = bottom;
    }
}

}  // namespace

void paintLogits(QPainter& painter, const QRectF& area, const WorkedExample& working,
                 const std::vector<std::string>& classNames) {
    const auto [lowest, highest] = std::ranges::minmax(working.logits);
    const double reach = std::max({1.0F, -lowest, highest});
    QRectF line(area.topLeft(), QSizeF(area.width(), area.height() / static_cast<double>(working.logits.size())));
    for (int k = 0; k < std::ssize(working.logits); ++k, line.translate(0, line.height())) {
        const QRectF track = line.adjusted(scaled(112), 4, -scaled(48), -4);
        const QRectF bar(track.center().x(), track.top(), working.logits[k] / reach * track.width() / 2,
                         track.height());
        paintMarker(painter, {line.left() + 5, line.center().y()}, k, 4);
        paintText(painter, {line.left() + kMarkerColumn, line.top(), scaled(112) - kMarkerColumn - 4, line.height()},
                  "o" + subscript(k + 1) + "  " + text(isolated(classNames[k])), fontOfSize(12), theme().text);
        fillRounded(painter, track, theme().track, 2);
        fillRounded(painter, bar.normalized(), theme().classColour(k), 2);
        paintText(painter, line, formatNumber(working.logits[k], 2), fontOfSize(12), theme().text, Qt::AlignRight);
    }
}

void paintBells(QPainter& painter, const QRectF& area, const WorkedExample& working, const BellGrid& bells) {
    const QRectF grid = area.adjusted(kMarkerColumn, scaled(16), 0, 0);
    const int count = static_cast<int>(bells.cells.size());
    const QSizeF size = grid.size() / count;
    for (int j = 0; j < count; ++j) {
        const auto [low, high] = bells.ranges[j];
        const double left = grid.left() + j * size.width();
        paintText(painter, {left, area.top(), size.width(), grid.top() - area.top()}, "o" + subscript(j + 1),
                  fontOfSize(11), theme().muted, Qt::AlignHCenter);
        paintMarker(painter, {area.left() + 5, grid.top() + (j + 0.5) * size.height()}, j, 4);
        for (int k = 0; k < count; ++k) {
            const QRectF cell = QRectF({left, grid.top() + k * size.height()}, size).adjusted(1.5, 1.5, -1.5, -1.5);
            const QRectF inner = cell.adjusted(1, 3, -1, -1);
            painter.fillRect(cell, theme().window);
            paintHistogram(painter, inner, bells.cells[k][j].histogram, theme().tint(theme().classColour(k), 0.45));
            paintCurve(painter, inner, bells.cells[k][j].curve, theme().classColour(k));
            paintReading(painter, inner, (working.logits[j] - low) / (high - low), working.heights(k, j));
        }
    }
}

void paintStaircase(QPainter& painter, const QRectF& area, const WorkedExample& working, const Study& study) {
    const QRectF body = area.adjusted(scaled(14), 8, 0, -16);
    const QRectF stairs(body.topLeft(), QSizeF(0.4 * body.width(), body.height()));
    const double width = stairs.width() / static_cast<double>(working.staircase.size());
    for (const int level : {0, 1}) {
        const double y = stairs.bottom() - level * stairs.height();
        paintText(painter, {area.left(), y - 8, 12, 16}, QString::number(level), fontOfSize(11), theme().muted);
        painter.fillRect(QRectF(stairs.left(), y - 0.5, stairs.width() + 10, 1), theme().border);
    }
    double left = stairs.left();
    for (const Stair& stair : working.staircase) {
        const double top = stairs.bottom() - stair.possibility * stairs.height();
        painter.fillRect(QRectF(left, top, width - 1, stairs.bottom() - top), theme().classColour(stair.classIndex));
        paintMarker(painter, {left + width / 2, stairs.bottom() + 9}, stair.classIndex, 4);
        left += width;
        painter.setPen(QPen(theme().muted, 1, Qt::DotLine));
        painter.drawLine(QLineF(left, top, stairs.right() + 10, top));
    }
    paintMassColumn(painter, body.adjusted(stairs.width() + 10, 0, 0, 0), working, study);
}

}  // namespace beliefscope::ui
