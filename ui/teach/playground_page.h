#pragma once

#include "ui/teach/playground.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

class LossPlot;
class SpacesFigure;
class WorkingSheet;

/// The playground, where a small network trains on 2-D points. It needs no study, and leaves an open one as it is.
class PlaygroundPage : public PanedPage {
    Q_OBJECT

public:
    explicit PlaygroundPage(Background& background);

    void enter(const std::string& id) override;
    void stage(const Scene& scene) override { playground_.stage(scene); }
    void showPanes(bool settings, bool beliefs) override;
    QWidget& figure() override;

    Playground& playground() { return playground_; }
    SpacesFigure& spaces() const { return *spaces_; }
    LossPlot& lossPlot() const { return *loss_; }
    WorkingSheet& workingSheet() const { return *working_; }

protected:
    void hideEvent(QHideEvent* /*event*/) override { playground_.setPlaying(false); }

private:
    QWidget* makeCentre();
    QWidget* makeWorkingPane();

    Playground playground_;
    SpacesFigure* spaces_;
    LossPlot* loss_;
    WorkingSheet* working_;
};

}  // namespace beliefscope::ui
