#pragma once

#include <QMenu>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "core/study/study_map.h"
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
    void chooseMapSpace(MapSpace space);
    /// What "Save picture" saves: the tab's plot or, beside the gallery, the inspector.
    QWidget& figure() const;

private:
    QWidget* makeCentre(Workspace& workspace);
    void followTab();
    void followStudy(const Session& session);
    void focusView();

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
