#include "ui/views/study_page.h"

#include "ui/evaluate/evaluate_view.h"
#include "ui/evaluate/plot_pane.h"
#include "ui/inspect/inspect_view.h"
#include "ui/map/map_view.h"
#include "ui/views/filter_bar.h"
#include "ui/views/gallery.h"
#include "ui/views/gallery_options.h"
#include "ui/views/inspector.h"
#include "ui/views/study_panel.h"

namespace beliefscope::ui {
namespace {

constexpr int kPanelWidth = 248;
constexpr int kInspectorWidth = 320;

}  // namespace

StudyPage::StudyPage(Workspace& workspace)
    : selection_(workspace.selection),
      overlays_(workspace.overlays),
      filters_(new FilterBar(workspace)),
      map_(new MapView(workspace)),
      evaluate_(new EvaluateView(workspace)),
      inspect_(new InspectView(workspace)),
      centre_(column(new QWidget, 0, 0)),
      inspector_(new Inspector(workspace)) {
    auto* gallery = new Gallery(workspace);
    views_->addWidget(gallery);
    filters_->addGalleryControl(new GalleryOptions(workspace, *gallery));
    views_->addWidget(map_);
    views_->addWidget(scrollingPane(evaluate_, 0));
    views_->addWidget(inspect_);
    centre_->addWidget(filters_);
    centre_->addWidget(views_, 1);
    centre_->parentWidget()->setMinimumWidth(600);
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addWidget(scrollingPane(new StudyPanel(workspace), kPanelWidth));
    addWidget(centre_->parentWidget());
    addWidget(scrollingPane(inspector_, kInspectorWidth));
    setStretchFactor(1, 1);
    setSizes({kPanelWidth, 710, kInspectorWidth});

    connect(inspect_, &InspectView::crowdingChanged, this, &StudyPage::makeRoom);
    connect(inspector_, &Inspector::barPicked, this, [this, &workspace](const ClassSet& set) {
        if (id_ == "inspect") return inspect_->viewer().explainSet(set);
        workspace.selection.leadTo({.decided = set});
    });
}

Effort StudyPage::comparisonEffort() const {
    return evaluate_->feed().effort();
}

void StudyPage::focusSearch() {
    if (!filters_->isVisible()) emit selection_.galleryWanted();
    filters_->focusSearch();
}

void StudyPage::enter(const std::string& id) {
    using Use = FilterBar::Use;
    using Scope = Selection::Scope;
    id_ = id;
    centre_->insertWidget(0, filters_);
    filters_->setVisible(id != "inspect");
    if (id == "map") map_->takeFilters(*filters_);
    makeRoom();
    filters_->setUse(id == "evaluate" ? Use::Metrics : id == "map" ? Use::Map : Use::Gallery);
    selection_.setScope(id == "evaluate" ? Scope::Listed : id == "inspect" ? Scope::Current : Scope::Filtered);
    views_->setCurrentIndex(parseWord<int>(id, kStudyTabs));
}

void StudyPage::makeRoom() {
    widget(0)->setVisible(showsSettings_ && !(id_ == "inspect" && inspect_->isCrowded()));
}

void StudyPage::stage(const Scene& scene) {
    selection_.stage(scene.group, scene.sample);
    map_->stage(scene.map);
    inspect_->viewer().setOverlay(scene.overlay);
    overlays_.setGalleryKind(scene.tab == "images" ? scene.overlay : OverlayKind::None);
    evaluate_->plots().choose(scene.plot);
}

void StudyPage::showPanes(bool settings, bool beliefs) {
    showsSettings_ = settings;
    makeRoom();
    widget(2)->setVisible(beliefs);
    setSizes({scaled(kPanelWidth),
              width() - (settings ? scaled(kPanelWidth) : 0) - (beliefs ? scaled(kInspectorWidth) : 0),
              scaled(kInspectorWidth)});
}

QWidget& StudyPage::figure() {
    if (id_ == "map") return map_->figure();
    if (id_ == "evaluate") return evaluate_->plots().figure();
    if (id_ == "inspect") return inspect_->viewer().figure();
    return *inspector_;
}

}  // namespace beliefscope::ui
