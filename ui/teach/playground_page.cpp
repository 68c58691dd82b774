#include "ui/teach/playground_page.h"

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

PlaygroundPage::PlaygroundPage(Background& background)
    : playground_(background),
      back_(makeButton({}, "back", "flat")),
      setupPane_(scrollingPane(new SetupPanel(playground_), kSetupWidth)),
      spaces_(new SpacesFigure(playground_, background)),
      loss_(new LossPlot),
      working_(new WorkingSheet(playground_)),
      workingPane_(makeWorkingPane()),
      calculator_(new CalculatorView) {
    setObjectName("playgroundPage");
    auto* network = new QWidget;
    setRole(network, "ruled");
    QHBoxLayout* panes = row({setupPane_, makeCentre(), workingPane_}, 1);
    panes->setStretch(1, 1);
    network->setLayout(panes);
    setRole(calculator_, "ruled");
    views_->addWidget(network);
    views_->addWidget(calculator_);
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
    return makeTabStrip(*tabs_, "playTabs", {"Playground", "Mass calculator"}, {lessons, back_});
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
    playground_.setProbe(playground_.probe());  // the working is laid out for the size of the type
}

void PlaygroundPage::setWayBack(const QString& title) {
    back_->setText("← " + title);
}

void PlaygroundPage::stage(const Scene& scene) {
    const bool isCalculator = scene.page == Scene::Page::Calculator;
    if (isCalculator) {
        calculator_->stage(scene.calculator);
    } else {
        playground_.stage(scene);
    }
    tabs_->setCurrentIndex(isCalculator ? 1 : 0);
}

QWidget& PlaygroundPage::figure() const {
    return tabs_->currentIndex() == 0 ? *spaces_ : calculator_->figure();
}

void PlaygroundPage::followTab() {
    views_->setCurrentIndex(tabs_->currentIndex());
    if (tabs_->currentIndex() != 0) return playground_.setPlaying(false);
    if (!playground_.isStaged()) playground_.stage({});
}

void PlaygroundPage::showEvent(QShowEvent* /*event*/) {
    followTab();
}

void PlaygroundPage::hideEvent(QHideEvent* /*event*/) {
    playground_.setPlaying(false);
}

}  // namespace beliefscope::ui
