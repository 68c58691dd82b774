#include "ui/teach/playground_page.h"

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

      spaces_(new SpacesFigure(playground_, background)),
      loss_(new LossPlot),
      working_(new WorkingSheet(playground_)) {
    setObjectName("playgroundPage");

    layOut(scrollingPane(new SetupPanel(playground_), kSetupWidth), kSetupWidth, makeCentre(), makeWorkingPane(),
           kWorkingWidth);

    connect(&playground_, &Playground::snapshotChanged, this,
            [this] { loss_->display(playground_.snapshot().history); });
}

QWidget* PlaygroundPage::makeCentre() {
    auto* bar = new PlayBar(playground_, *new PointTools(spaces_->plot(0), playground_));
    connect(bar, &PlayBar::resetViewsWanted, spaces_, &SpacesFigure::resetViews);
    auto* centre = new QWidget;

    QVBoxLayout* layout = column(centre, 0, 2);

    layout->addWidget(bar);
    layout->addWidget(spaces_, 15);
    layout->addWidget(loss_, 4);
    return centre;
}

QWidget* PlaygroundPage::makeWorkingPane() {
    auto* pane = new QWidget;
    QVBoxLayout* layout = column(pane, 0, 0, {new MethodForm(playground_)});
    layout->addWidget(scrollingPane(working_, 0), 1);
    return pane;
}

void PlaygroundPage::showPanes(bool settings, bool beliefs) {
    PanedPage::showPanes(settings, beliefs);

    playground_.setProbe(playground_.probe());  // the working is laid out for the size of the type
}

void PlaygroundPage::enter(const std::string& /*id*/) {
    if (!playground_.isStaged()) playground_.stage({});
}

QWidget& PlaygroundPage::figure() {
    return *spaces_;
}

}  // namespace beliefscope::ui
