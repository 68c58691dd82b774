#pragma once

#include <QStackedWidget>
#include <QTabBar>

#include "ui/state/workspace.h"
#include "ui/teach/playground.h"

class QPushButton;

namespace beliefscope::ui {

class CalculatorView;
class ClusterView;
class FuseView;
class LossPlot;
class Session;
class SpacesFigure;
class WorkingSheet;

/// The playground, the mass calculator, Fuse and Cluster. They need no study, and leave one that is open as it is.
class PlaygroundPage : public QWidget {
    Q_OBJECT

public:
    enum class Tab { Playground, Calculator, Fuse, Cluster };

    explicit PlaygroundPage(Workspace& workspace);

    void showTab(Tab tab) { tabs_->setCurrentIndex(static_cast<int>(tab)); }
    /// Why the tab on show has nothing to show, if so.
    QString problem() const;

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
    FuseView& fuseView() const { return *fuse_; }
    ClusterView& clusterView() const { return *cluster_; }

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
    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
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
    FuseView* fuse_;
    ClusterView* cluster_;
};

}  // namespace beliefscope::ui
