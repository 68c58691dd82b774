#include "ui/views/study_page.h"

#include "ui/style/words.h"
#include "ui/views/evaluate_view.h"
#include "ui/views/filter_bar.h"
#include "ui/views/gallery.h"
#include "ui/views/inspector.h"
#include "ui/views/map_view.h"
#include "ui/views/study_panel.h"

namespace beliefscope::ui {
namespace {

constexpr int kPanelWidth = 248;
constexpr int kInspectorWidth = 320;

}  // namespace

StudyPage::StudyPage(Workspace& workspace)
    : filters_(new FilterBar(workspace)),
      map_(new MapView(workspace)),
      evaluate_(new EvaluateView(workspace)),
      inspector_(new Inspector(workspace)) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addWidget(scrollingPane(new StudyPanel(workspace.session), kPanelWidth));
    addWidget(makeCentre(workspace));
    addWidget(scrollingPane(inspector_, kInspectorWidth));
    setStretchFactor(1, 1);
    setSizes({kPanelWidth, 710, kInspectorWidth});

    connect(tabs_, &QTabBar::currentChanged, this, &StudyPage::followTab);
    connect(&workspace.selection, &Selection::galleryWanted, this, [this] { showTab(Tab::Images); });
    connect(&workspace.session, &Session::studyReplaced, this, [this, &workspace] {
        if (!workspace.session.analysis()) return;
        const Study& study = *workspace.session.analysis()->study;
        tabs_->setTabText(0, capitalised(samplesNoun(study)));
        showTab(study.model().inputPlane ? Tab::Map : Tab::Images);
    });
}

QWidget* StudyPage::makeCentre(Workspace& workspace) {
    tabs_->setObjectName("tabs");
    tabs_->setDrawBase(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    tabs_->setExpanding(false);
    for (const char* title : {"Images", "Map", "Evaluate"}) tabs_->addTab(title);
    auto* strip = new QWidget;
    setRole(strip, "strip");
    strip->setLayout(row({tabs_, nullptr}));
    views_->addWidget(new Gallery(workspace));
    views_->addWidget(map_);
    views_->addWidget(scrollingPane(evaluate_, 0));

    auto* centre = new QWidget;
    centre->setMinimumWidth(600);
    QVBoxLayout* layout = column(centre, 0, 0);
    layout->addWidget(strip);
    layout->addWidget(filters_);
    layout->addWidget(views_, 1);
    return centre;
}

void StudyPage::showTab(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
    (tab == Tab::Images ? *views_->currentWidget() : figure()).setFocus();
}

void StudyPage::followTab() {
    filters_->setVisible(tab() != Tab::Evaluate);
    filters_->showOrder(tab() == Tab::Images);
    views_->setCurrentIndex(tabs_->currentIndex());
}

void StudyPage::chooseMapSpace(MapSpace space) {
    map_->chooseSpace(space);
}

QWidget& StudyPage::figure() const {
    if (tab() == Tab::Map) return map_->plot();
    if (tab() == Tab::Evaluate) return evaluate_->plot();
    return *inspector_;
}

}  // namespace beliefscope::ui
