#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "ui/teach/playground.h"

class QPushButton;

namespace beliefscope::ui {

class CalculatorView;
class LossPlot;
class SpacesFigure;
class WorkingSheet;

/// The playground and the mass calculator. They need no study, and leave one that is open as it is.
class PlaygroundPage : public QWidget {
    Q_OBJECT

public:
    explicit PlaygroundPage(Background& background);

    void stage(const Scene& scene);
    void showPanes(bool settings, bool beliefs);
    /// Where its back button leads.
    void setWayBack(const QString& title);
    /// What "Save picture" saves.
    QWidget& figure() const;

    Playground& playground() { return playground_; }
    SpacesFigure& spaces() const { return *spaces_; }
    LossPlot& lossPlot() const { return *loss_; }
    WorkingSheet& workingSheet() const { return *working_; }
    CalculatorView& calculator() const { return *calculator_; }

signals:
    void backWanted();
    void lessonsWanted(QPoint place);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* makeStrip();
    QWidget* makeCentre();
    QWidget* makeWorkingPane();
    void followTab();

    Playground playground_;
    QTabBar* tabs_ = new QTabBar;
    QPushButton* back_;
    QStackedWidget* views_ = new QStackedWidget;
    QWidget* setupPane_;
    SpacesFigure* spaces_;
    LossPlot* loss_;
    WorkingSheet* working_;
    QWidget* workingPane_;
    CalculatorView* calculator_;
};

}  // namespace beliefscope::ui
