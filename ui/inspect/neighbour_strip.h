#pragma once

#include <QWidget>

#include "core/analysis/neighbours.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// As many neighbours as fit into some rows, each with its class and its distance or support. A click or Enter selects
/// one.
class NeighbourStrip : public QWidget {
    Q_OBJECT

public:
    NeighbourStrip(Workspace& workspace, const QString& name, int side = 74, int mostLines = 1);

    void display(std::vector<Neighbour> neighbours);
    const std::vector<Neighbour>& neighbours() const { return neighbours_; }
    QRect tileArea(int index) const;

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* /*event*/) override { fitHeight(); }
    void paintEvent(QPaintEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int columns() const;
    int shownCount() const;
    void fitHeight();
    const Neighbour* neighbourAt(QPoint position) const;

    Workspace& workspace_;
    int side_;
    int mostLines_;
    std::vector<Neighbour> neighbours_;
    int focused_ = 0;
};

}  // namespace beliefscope::ui
