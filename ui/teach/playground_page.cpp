#include "ui/teach/playground_page.h"

#include "ui/cluster/cluster_view.h"
#include "ui/fuse/fuse_view.h"
#include "ui/teach/calculator_view.h"
#include "ui/teach/loss_plot.h"
#include "ui/teach/method_form.h"
#include "ui/teach/play_bar.h"
#include "ui/teach/setup_panel.h"
#include "ui/teach/spaces_figure.h"
#include "ui/teach/working_sheet.h"

namespace beliefscope::ui {
namespace {

constexpr int kSetupWidth = 228;
constexpr int kWorkingWidth = 330;

}  // namespace

PlaygroundPage::PlaygroundPage(Workspace& workspace)
    : playground_(workspace.background),
      back_(makeButton({}, "back", "flat")),
      setupPane_(scrollingPane(new SetupPanel(playground_), kSetupWidth)),
      spaces_(new SpacesFigure(playground_, workspace.background)),
      loss_(new LossPlot),
      working_(new WorkingSheet(playground_)),
      workingPane_(makeWorkingPane()),
      calculator_(new CalculatorView),
      fuse_(new FuseView(workspace)),
      cluster_(new ClusterView(workspace)) {
    setObjectName("playgroundPage");
    auto* network = new QWidget;
    setRole(network, "ruled");
    QHBoxLayout* panes = row({setupPane_, makeCentre(), workingPane_}, 1);
    panes->setStretch(1, 1);
    network->setLayout(panes);
    setRole(calculator_, "ruled");
    for (QWidget* view : std::initializer_list<QWidget*>{network, calculator_, fuse_, cluster_})
        views_->addWidget(view);
    QVBoxLayout* layout = column(this, 0, 0);
    layout->addWidget(makeStrip());
    layout->addWidget(views_, 1);
    setFocusProxy(tabs_);
    setScaledWidth(*setupPane_, kSetupWidth);
    setScaledWidth(*workingPane_, kWorkingWidth);

    connect(tabs_, &QTabBar::currentChanged, this, &PlaygroundPage::followTab);
    connect(&playground_, &Playground::snapshotChanged, this,
            [this] { loss_->display(playground_.snapshot().history); });
}

QWidget* PlaygroundPage::makeStrip() {
    QPushButton* lessons = makeButton("Lessons", "lessons", "flat");
    connect(lessons, &QPushButton::clicked, this,
            [this, lessons] { emit lessonsWanted(lessons->mapToGlobal(lessons->rect().bottomLeft())); });
    connect(back_, &QPushButton::clicked, this, &PlaygroundPage::backWanted);
    return makeTabStrip(*tabs_, "playTabs", {"Playground", "Mass calculator", "Fuse", "Cluster"}, {lessons, back_});
}

QWidget* PlaygroundPage::makeCentre() {
    auto* bar = new PlayBar(playground_, *new PointTools(spaces_->plot(0), playground_));
    connect(bar, &PlayBar::resetViewsWanted, spaces_, &SpacesFigure::resetViews);
    auto* centre = new QWidget;
    setRole(centre, "pane");
    QVBoxLayout* layout = column(centre, 0, 2);
    layout->setContentsMargins(12, 8, 12, 2);
    layout->addWidget(bar);
    layout->addWidget(spaces_, 15);
    layout->addWidget(loss_, 4);
    return centre;
}

QWidget* PlaygroundPage::makeWorkingPane() {
    auto* pane = new QWidget;
    QVBoxLayout* layout = column(pane, 0, 0);
    layout->addWidget(new MethodForm(playground_));
    layout->addWidget(scrollingPane(working_, 0), 1);
    return pane;
}

void PlaygroundPage::showPanes(bool settings, bool beliefs) {
    setupPane_->setVisible(settings);
    workingPane_->setVisible(beliefs);
    fuse_->showPanes(settings, beliefs);
    cluster_->showPanes(settings, beliefs);
    playground_.setProbe(playground_.probe());  // the working is laid out for the size of the type
}

void PlaygroundPage::setWayBack(const QString& title) {
    back_->setText("← " + title);
}

void PlaygroundPage::stage(const Scene& scene) {
    switch (scene.page) {
        case Scene::Page::Calculator: calculator_->stage(scene.calculator); return showTab(Tab::Calculator);
        case Scene::Page::Fuse: fuse_->state().stage(scene); return showTab(Tab::Fuse);
        case Scene::Page::Cluster: cluster_->state().stage(scene); return showTab(Tab::Cluster);
        default: playground_.stage(scene); showTab(Tab::Playground);
    }
}

QWidget& PlaygroundPage::figure() const {
    if (tab() == Tab::Fuse) return fuse_->figure();
    if (tab() == Tab::Cluster) return cluster_->figure();
    return tab() == Tab::Playground ? *spaces_ : calculator_->figure();
}

QString PlaygroundPage::problem() const {
    return tab() == Tab::Fuse ? fuse_->problem() : tab() == Tab::Cluster ? cluster_->problem() : calculator_->problem();
}

/// A tab that is visited for the first time starts with its demo.
void PlaygroundPage::followTab() {
    views_->setCurrentIndex(tabs_->currentIndex());
    if (tab() != Tab::Playground) playground_.setPlaying(false);
    if (tab() == Tab::Playground && !playground_.isStaged()) playground_.stage({});
    if (tab() == Tab::Fuse && !fuse_->state().isStaged()) fuse_->state().stage({});
    if (tab() == Tab::Cluster && !cluster_->state().isStaged()) cluster_->state().stage({});
}

void PlaygroundPage::showEvent(QShowEvent* /*event*/) {
    followTab();
}

void PlaygroundPage::hideEvent(QHideEvent* /*event*/) {
    playground_.setPlaying(false);
}

}  // namespace beliefscope::ui
