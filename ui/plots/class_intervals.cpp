#include "ui/plots/class_intervals.h"

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

ClassIntervals::ClassIntervals() : RowChart(21) {
    setObjectName("classIntervals");
    setAccessibleName("Support for each class");
}

void ClassIntervals::display(std::shared_ptr<const Study> study, const Explanation& explanation) {
    study_ = std::move(study);
    rows_ = explanation.classes;
    label_ = explanation.label;
    setRowCount(static_cast<int>(rows_.size()), 22);
}

void ClassIntervals::paintRow(QPainter& painter, const QRectF& area, int index) const {
    const ClassRow& entry = rows_[index];
    const double middle = area.center().y();
    const double nameWidth = 0.38 * area.width();
    const bool isTruth = entry.classIndex == label_;
    paintMarker(painter, {area.left() + 11, middle}, entry.classIndex, 4);
    paintText(painter, QRectF(area.left() + 22, area.top(), nameWidth - 26, area.height()),
              (isTruth ? "✓ " : "") + text(isolated(study_->classes()[entry.classIndex])),
              fontOfSize(12, isTruth ? QFont::DemiBold : QFont::Normal), theme().text);
    paintText(painter, area.adjusted(0, 0, -6, 0), formatNumber(entry.pignistic, 2), fontOfSize(12), theme().text,
              Qt::AlignRight);

    const QRectF track(area.left() + nameWidth, middle - 4, area.width() - nameWidth - scaled(44), 8);
    const auto x = [&](double value) { return track.left() + value * track.width(); };
    const QColor colour = theme().classColour(entry.classIndex);
    fillRounded(painter, track.adjusted(0, 3, 0, -3), theme().border, 1);
    fillRounded(painter, QRectF(QPointF(x(entry.belief), track.top()), QPointF(x(entry.plausibility), track.bottom())),
                theme().tint(colour, 0.5), 2);
    painter.setPen(QPen(theme().panel, 1));
    painter.setBrush(colour);
    painter.drawEllipse(QPointF(x(entry.pignistic), middle), 4.5, 4.5);
}

void ClassIntervals::paintFooter(QPainter& painter, const QRectF& area) const {
    paintText(painter, area.adjusted(6, 2, 0, 0), "Bar: at least (bel) to at most (pl). Dot: best bet.", fontOfSize(11),
              theme().muted);
}

QString ClassIntervals::rowTooltip(int index) const {
    const ClassRow& entry = rows_[index];
    return tooltip(QString("%1: at least %2 (belief), at most %3 (plausibility), best bet %4 (BetP).\n"
                           "Click to see the %5 of this class.")
                       .arg(text(isolated(study_->classes()[entry.classIndex])), formatNumber(entry.belief),
                            formatNumber(entry.plausibility), formatNumber(entry.pignistic), samplesNoun(*study_)),
                   "bel = m({k});  pl = Σ m(A), BetP = Σ m(A)/|A|, over the sets A that hold k");
}

}  // namespace beliefscope::ui
