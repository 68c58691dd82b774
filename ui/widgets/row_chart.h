#pragma once

#include <QWidget>

namespace beliefscope::ui {

/// A painted list of equal rows, each with a tooltip, that can be clicked or reached with the arrow keys.
class RowChart : public QWidget {
    Q_OBJECT

public:
    QRect rowArea(int index) const { return {0, index * rowHeight(), width(), rowHeight()}; }

signals:
    void activated(int index);

protected:
    explicit RowChart(int rowHeight);
    /// Sets the number of rows. `footer` is the height that `paintFooter` gets below them.
    void setRowCount(int rows, int footer);

    virtual void paintRow(QPainter& painter, const QRectF& area, int index) const = 0;
    virtual void paintFooter(QPainter& painter, const QRectF& area) const = 0;
    virtual QString rowTooltip(int index) const = 0;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const;
    int rowAt(QPoint position) const;

    int rowHeight_;
    int rows_ = 0;
    int footer_ = 0;
    int focused_ = 0;
};

}  // namespace beliefscope::ui
