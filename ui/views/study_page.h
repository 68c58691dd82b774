#pragma once

#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "core/scene/scene.h"
#include "core/workbench/comparison.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

class EvaluateView;
class FilterBar;
class Inspector;
class InspectView;
class SelectionBar;
class MapView;

enum class Tab { Images, Map, Evaluate, Inspect };

/// An open study: its settings, the tabs, and the inspector.
class StudyPage : public QSplitter {
    Q_OBJECT

public:
    explicit StudyPage(Workspace& workspace);

    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
    /// As a project stores it.
    std::string tabName() const;
    void showTab(Tab tab);
    void focusSearch();
    QMenu& selectionMenu();
    Effort comparisonEffort() const;
    /// Its tab, map and selection. Throws UsageError or InputError for what the study does not have.
    void stage(const Scene& scene);
    void showPanes(bool settings, bool beliefs);
    /// What "Save picture" saves: the tab's plot or, beside the gallery, the inspector.
    QWidget& figure() const;

signals:
    void playgroundWanted();
    void clusterUnknownWanted();

private:
    QWidget* makeCentre(Workspace& workspace);
    void followTab();
    void followStudy(const Session& session);
    void focusView();

    Selection& selection_;
    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* views_ = new QStackedWidget;
    FilterBar* filters_;
    MapView* map_;
    EvaluateView* evaluate_;
    InspectView* inspect_;
    SelectionBar* actions_;
    Inspector* inspector_;
};

}  // namespace beliefscope::ui
