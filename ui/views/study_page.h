#pragma once

#include <QSplitter>
#include <QStackedWidget>

#include "core/workbench/comparison.h"
#include "ui/state/workspace.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

class EvaluateView;
class FilterBar;
class Inspector;
class InspectView;

class MapView;

/// The four pages of a study that has outputs. They share the settings on the left and the inspector on the right.
class StudyPage : public QSplitter, public PageView {
public:
    explicit StudyPage(Workspace& workspace);

    void enter(const std::string& id) override;
    /// Throws UsageError or InputError if the scene names something that the study does not have.
    void stage(const Scene& scene) override;
    void showPanes(bool settings, bool beliefs) override;
    QWidget& figure() override;
    QWidget& mainView() override { return id_ == "images" || id_ == "inspect" ? *views_->currentWidget() : figure(); }
    QBoxLayout* selectionSlot() override { return centre_; }

    /// Returns the id of the page that it showed last.
    const std::string& lastPage() const { return id_; }
    void focusSearch();
    Effort comparisonEffort() const;

private:
    void makeRoom();

    Selection& selection_;
    Overlays& overlays_;
    bool showsSettings_ = true;
    std::string id_ = "images";
    QStackedWidget* views_ = new QStackedWidget;
    FilterBar* filters_;
    MapView* map_;
    EvaluateView* evaluate_;
    InspectView* inspect_;
    QBoxLayout* centre_;
    Inspector* inspector_;
};

}  // namespace beliefscope::ui
