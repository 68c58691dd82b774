#pragma once

#include <QStackedWidget>

#include "ui/state/workspace.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

class InspectView;
class MapView;

/// The map and the viewer of a study that has features, but no model yet.
class BarePage : public QWidget, public PageView {
public:
    explicit BarePage(Workspace& workspace);

    void enter(const std::string& id) override;
    QWidget& figure() override;
    QWidget& mainView() override;
    QBoxLayout* selectionSlot() override { return layout_; }

private:
    void shareScope();

    Workspace& workspace_;
    MapView* map_;
    InspectView* inspect_;
    QStackedWidget* views_ = new QStackedWidget;
    QBoxLayout* layout_;
};

}  // namespace beliefscope::ui
