#include "ui/views/bare_page.h"

#include "ui/inspect/inspect_view.h"
#include "ui/map/map_view.h"

namespace beliefscope::ui {

BarePage::BarePage(Workspace& workspace)
    : workspace_(workspace),
      map_(new MapView(workspace)),
      inspect_(new InspectView(workspace)),
      layout_(column(this, 0, 0, {views_})) {
    layout_->setStretch(0, 1);
    views_->addWidget(map_);
    views_->addWidget(inspect_);
    connect(&workspace.session, &Session::analysisChanged, this, [this] {
        if (isVisible()) shareScope();
    });
}

void BarePage::enter(const std::string& id) {
    views_->setCurrentIndex(id == "bare-map" ? 0 : 1);
    const Rows rows = workspace_.session.study()->wholeData();
    if (!workspace_.selection.current() && !rows.empty()) workspace_.selection.select(rows.front());
    shareScope();
}

void BarePage::shareScope() {
    const bool isMap = views_->currentWidget() == map_;
    workspace_.selection.setScope(isMap ? Selection::Scope::Listed : Selection::Scope::Current,
                                  isMap ? workspace_.session.study()->wholeData() : Rows());
}

QWidget& BarePage::figure() {
    return views_->currentWidget() == map_ ? map_->figure() : inspect_->viewer().figure();
}

QWidget& BarePage::mainView() {
    return views_->currentWidget() == map_ ? figure() : *inspect_;
}

}  // namespace beliefscope::ui
