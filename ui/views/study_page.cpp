#include "ui/views/study_page.h"

#include "ui/evaluate/evaluate_view.h"
#include "ui/evaluate/plot_pane.h"
#include "ui/inspect/inspect_view.h"
#include "ui/map/map_view.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"
#include "ui/views/filter_bar.h"
#include "ui/views/gallery.h"
#include "ui/views/inspector.h"
#include "ui/views/selection_bar.h"
#include "ui/views/study_panel.h"

namespace beliefscope::ui {
namespace {

constexpr int kPanelWidth = 248;
constexpr int kInspectorWidth = 320;
const QStringList kTabTitles{"Images", "Map", "Evaluate", "Inspect"};

}  // namespace

StudyPage::StudyPage(Workspace& workspace)
    : selection_(workspace.selection),
      filters_(new FilterBar(workspace)),
      map_(new MapView(workspace)),
      evaluate_(new EvaluateView(workspace)),
      inspect_(new InspectView(workspace)),
      actions_(new SelectionBar(workspace)),
      inspector_(new Inspector(workspace)) {
    setHandleWidth(1);
    setChildrenCollapsible(false);
    addWidget(scrollingPane(new StudyPanel(workspace), kPanelWidth));
    addWidget(makeCentre(workspace));
    addWidget(scrollingPane(inspector_, kInspectorWidth));
    setStretchFactor(1, 1);
    setSizes({kPanelWidth, 710, kInspectorWidth});

    connect(tabs_, &QTabBar::currentChanged, this, &StudyPage::followTab);
    connect(&workspace.selection, &Selection::galleryWanted, this, [this] { showTab(Tab::Images); });
    connect(&workspace.selection, &Selection::closerLookWanted, this, [this] { showTab(Tab::Inspect); });
    connect(&workspace.selection, &Selection::viewFocusWanted, this, &StudyPage::focusView);
    connect(&workspace.session, &Session::studyReplaced, this, [this, &workspace] { followStudy(workspace.session); });
    connect(&workspace.session, &Session::imagesAdded, this, [this] {
        if (tab() != Tab::Inspect) showTab(Tab::Images);
    });
    connect(inspector_, &Inspector::barPicked, this, [this, &workspace](const ClassSet& set) {
        if (tab() == Tab::Inspect) return inspect_->explainSet(set);
        workspace.selection.leadTo({.decided = set});
    });
}

void StudyPage::followStudy(const Session& session) {
    if (!session.analysis()) return;
    const Study& study = *session.study();
    tabs_->setTabText(0, capitalised(samplesNoun(study)));
    const qsizetype saved = kTabTitles.indexOf(capitalised(text(session.project().view.tab)));
    showTab(saved >= 0 ? static_cast<Tab>(saved) : study.model().onPoints ? Tab::Map : Tab::Images);
}

std::string StudyPage::tabName() const {
    return kTabTitles[tabs_->currentIndex()].toLower().toStdString();
}

QMenu& StudyPage::selectionMenu() {
    return actions_->menu();
}

Effort StudyPage::comparisonEffort() const {
    return evaluate_->feed().effort();
}

void StudyPage::focusSearch() {
    if (tab() == Tab::Inspect) showTab(Tab::Images);
    filters_->focusSearch();
}

QWidget* StudyPage::makeCentre(Workspace& workspace) {
    QPushButton* playground = makeButton("Playground →", "toPlayground", "flat");
    playground->setToolTip(tooltip("Train a small network and see every sum. This study stays open."));
    connect(playground, &QPushButton::clicked, this, &StudyPage::playgroundWanted);
    QPushButton* cluster = makeButton("Cluster the unknown →", "clusterUnknown", "flat");
    cluster->setToolTip(
        tooltip("Groups the samples that are called unknown or are rejected, to see whether they form a new class."));
    connect(cluster, &QPushButton::clicked, this, &StudyPage::clusterUnknownWanted);
    connect(&workspace.selection, &Selection::rowsChanged, cluster, [cluster, &workspace] {
        // A filter hides samples from these counts, but not from the clustering.
        const Selection& selection = workspace.selection;
        const auto countOf = [&](Group group) { return selection.filtered().counts[static_cast<std::size_t>(group)]; };
        const auto& study = workspace.session.study();
        cluster->setEnabled(study && (countOf(Group::Unknown) + countOf(Group::Rejected) > 1 ||
                                      countOf(Group::All) < study->examined().size()));
    });
    QWidget* strip = makeTabStrip(*tabs_, "tabs", kTabTitles, {cluster, playground});
    auto* gallery = new Gallery(workspace);
    gallery->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(gallery, &QWidget::customContextMenuRequested, this,
            [this, gallery](QPoint place) { selectionMenu().popup(gallery->mapToGlobal(place)); });
    views_->addWidget(gallery);
    views_->addWidget(map_);
    views_->addWidget(scrollingPane(evaluate_, 0));
    views_->addWidget(scrollingPane(inspect_, 0));

    auto* centre = new QWidget;
    centre->setMinimumWidth(600);
    QVBoxLayout* layout = column(centre, 0, 0);
    layout->addWidget(strip);
    layout->addWidget(filters_);
    layout->addWidget(views_, 1);
    layout->addWidget(actions_);
    return centre;
}

void StudyPage::showTab(Tab tab) {
    tabs_->setCurrentIndex(static_cast<int>(tab));
    focusView();
}

void StudyPage::focusView() {
    (tab() == Tab::Images ? *views_->currentWidget() : figure()).setFocus();
}

void StudyPage::followTab() {
    using Use = FilterBar::Use;
    filters_->setVisible(tab() != Tab::Inspect);
    filters_->setUse(tab() == Tab::Evaluate ? Use::Metrics : tab() == Tab::Map ? Use::Map : Use::Gallery);
    actions_->setVisible(tab() == Tab::Images || tab() == Tab::Inspect);
    views_->setCurrentIndex(tabs_->currentIndex());
}

void StudyPage::stage(const Scene& scene) {
    selection_.stage(scene.group, scene.sample);
    map_->stage(scene.map);
    evaluate_->plots().choose(scene.plot);
    if (!scene.tab.empty()) showTab(static_cast<Tab>(kTabTitles.indexOf(capitalised(text(scene.tab)))));
}

void StudyPage::showPanes(bool settings, bool beliefs) {
    widget(0)->setVisible(settings);
    widget(2)->setVisible(beliefs);
    setSizes({scaled(kPanelWidth),
              width() - (settings ? scaled(kPanelWidth) : 0) - (beliefs ? scaled(kInspectorWidth) : 0),
              scaled(kInspectorWidth)});
}

QWidget& StudyPage::figure() const {
    if (tab() == Tab::Map) return map_->figure();
    if (tab() == Tab::Evaluate) return evaluate_->plots().figure();
    if (tab() == Tab::Inspect) return *inspect_;
    return *inspector_;
}

}  // namespace beliefscope::ui
