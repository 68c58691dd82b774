#pragma once

#include <QWidget>

#include "core/analysis/probe.h"
#include "ui/plots/legend.h"

namespace beliefscope::ui {

/// A strip that shows the beliefs across one slider's range, as a stacked bar for each step. Its cursor can be dragged.
class SweepStrip : public QWidget {
    Q_OBJECT

public:
    SweepStrip();

    /// Shows one bar for each row of `beliefs`. With no beliefs, the bars are blank.
    void display(std::shared_ptr<const Study> study, Beliefs beliefs);
    const Beliefs& beliefs() const { return beliefs_; }
    void setAxis(const QString& least, const QString& title, const QString& most);
    /// Moves the cursor to a position from 0 to 1.
    void setPosition(double position);

signals:
    void dragged(double position);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    QRectF plotArea() const;
    /// Returns the area that the cursor moves in, from the middle of the first bar to the middle of the last.
    QRectF cursorRange() const;
    Legend makeKey() const;
    void paintStep(QPainter& painter, QRectF column, std::size_t step) const;

    std::shared_ptr<const Study> study_;
    Beliefs beliefs_;
    std::vector<ClassSet> sets_;
    QStringList axis_{"", "", ""};
    double position_ = 0;
};

}  // namespace beliefscope::ui
