#include "ui/inspect/sweep_strip.h"

#include <QMouseEvent>

#include "ui/style/marks.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostSets = 6;
constexpr int kPlotHeight = 76;
constexpr int kAxisHeight = 17;
constexpr int kKeyHeight = 76;

}  // namespace

SweepStrip::SweepStrip() {
    setObjectName("sweep");
    setAccessibleName("Beliefs along the slider");
    setFixedHeight(kPlotHeight + kAxisHeight + kKeyHeight);
    setCursor(Qt::SplitHCursor);
    setToolTip(
        tooltip("Each bar shares out the belief at one step of the slider that you last moved. The empty part is on "
                "other sets."));
}

void SweepStrip::display(std::shared_ptr<const Study> study, Beliefs beliefs) {
    study_ = std::move(study);
    beliefs_ = std::move(beliefs);
    sets_ = leadingSets(beliefs_, kMostSets);
    update();
}

void SweepStrip::setAxis(const QString& least, const QString& title, const QString& most) {
    axis_ = {least, title, most};
    update();
}

void SweepStrip::setPosition(double position) {
    position_ = position;
    update();
}

QRectF SweepStrip::plotArea() const {
    return {0, 4, static_cast<double>(width()), kPlotHeight - 4};
}

QRectF SweepStrip::cursorRange() const {
    const double half = plotArea().width() / kSweepSteps / 2;
    return plotArea().adjusted(half, 0, -half, 0);
}

Legend SweepStrip::makeKey() const {
    Legend key;
    for (const ClassSet& set : sets_) {
        const bool isEnd = set.size() % study_->classes().size() == 0;
        const QString name = isEnd
                                 ? text(nameOfSet(*study_, set.classes()))
                                 : classesThatFit(study_->classes(), set.classes(), fontOfSize(11), width() / 2.0 - 34);
        key.add(name, 14, [this, &set](QPainter& painter, const QRectF& area) {
            paintSetBar(painter, area, set.classes(), study_->classCount());
        });
    }
    return key;
}

void SweepStrip::paintStep(QPainter& painter, QRectF column, std::size_t step) const {
    fillRounded(painter, column, theme().track, 2);
    const double whole = column.height();
    for (const ClassSet& set : sets_) {
        const double height = step < beliefs_.size() ? whole * beliefs_.massOf(step, set.classes()) : 0;
        if (height >= 1.5)
            paintSetBar(painter, {column.left(), column.bottom() - height + 1, column.width(), height - 1},
                        set.classes(), study_->classCount());
        column.setBottom(column.bottom() - height);
    }
}

void SweepStrip::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF plot = plotArea();
    const double pitch = plot.width() / kSweepSteps;
    for (std::size_t step = 0; step < kSweepSteps; ++step)
        paintStep(painter, {plot.left() + static_cast<double>(step) * pitch + 1, plot.top(), pitch - 2, plot.height()},
                  step);

    const double x = cursorRange().left() + position_ * cursorRange().width();
    for (const QPen& pen : {QPen(theme().panel, 4), QPen(theme().text, 2)}) {
        painter.setPen(pen);
        painter.drawLine(QLineF(x, 0, x, plot.bottom() + 1));
    }
    const QRectF line(0, plot.bottom() + 2, width(), kAxisHeight - 2);
    paintText(painter, line, axis_[0], fontOfSize(11), theme().muted);
    paintText(painter, line, axis_[1], fontOfSize(11), theme().muted, Qt::AlignHCenter);
    paintText(painter, line, axis_[2], fontOfSize(11), theme().muted, Qt::AlignRight);
    makeKey().paint(painter, QRectF(0, line.bottom(), width(), kKeyHeight));
}

void SweepStrip::mouseMoveEvent(QMouseEvent* event) {
    emit dragged(std::clamp((event->position().x() - cursorRange().left()) / cursorRange().width(), 0.0, 1.0));
}

}  // namespace beliefscope::ui
