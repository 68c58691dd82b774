#pragma once

#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

#include "core/study/study_map.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

class EvaluateView;
class FilterBar;
class Inspector;
class MapView;

enum class Tab { Images, Map, Evaluate };

/// An open study: its settings, the three tabs, and the inspector.
class StudyPage : public QSplitter {
    Q_OBJECT

public:
    explicit StudyPage(Workspace& workspace);

    Tab tab() const { return static_cast<Tab>(tabs_->currentIndex()); }
    void showTab(Tab tab);
    void chooseMapSpace(MapSpace space);
    /// What "Save picture" saves: the tab's plot or, beside the gallery, the inspector.
    QWidget& figure() const;

private:
    QWidget* makeCentre(Workspace& workspace);
    void followTab();

    QTabBar* tabs_ = new QTabBar;
    QStackedWidget* views_ = new QStackedWidget;
    FilterBar* filters_;
    MapView* map_;
    EvaluateView* evaluate_;
    Inspector* inspector_;
};

}  // namespace beliefscope::ui
