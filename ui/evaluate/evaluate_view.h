#pragma once

#include "ui/evaluate/comparison_feed.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

class MethodTable;
class PlotPane;

/// The Evaluate tab: plots, a goal, and the table of methods, over the data that passes the filter.
class EvaluateView : public QWidget {
public:
    explicit EvaluateView(Workspace& workspace);
    PlotPane& plots() { return *plots_; }
    const ComparisonFeed& feed() const { return feed_; }

protected:
    void showEvent(QShowEvent* /*event*/) override { feed_.setActive(true); }
    void hideEvent(QHideEvent* /*event*/) override { feed_.setActive(false); }

private:
    void display();
    void displayLeftOut();
    void fillContentChoices(const Analysis& analysis);
    void chooseMethod(const std::string& name);

    Session& session_;
    ComparisonFeed feed_;
    PlotPane* plots_;
    QLabel* unlabelled_ = makeParagraph({});
    QPushButton* checkBatch_ = makeButton("Check the batch", "checkBatch");
    QLabel* verdict_ = named(makeParagraph({}), "verdict");
    QComboBox* content_ = makeComboBox("tableContent", "What the table shows");
    QLabel* counts_ = named(makeLabel({}, "note"), "evaluated");
    MethodTable* table_;
    QLabel* absent_ = named(makeParagraph({}, "note"), "leftOut");
    QPushButton* runSlow_ = makeButton("Run them too", "runSlow");
};

}  // namespace beliefscope::ui
