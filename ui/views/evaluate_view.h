#pragma once

#include <QCheckBox>

#include "ui/plots/reject_plot.h"
#include "ui/state/workspace.h"
#include "ui/views/method_table.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The Evaluate tab: metrics over the data that passes the filter. The other methods are run only while it is visible.
class EvaluateView : public QWidget {
    Q_OBJECT

public:
    explicit EvaluateView(Workspace& workspace);
    RejectPlot& plot() { return *plot_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeMethodBoxes();
    void forgetStudy();
    void requestComparison();
    void showCurrentAloneIfStale();
    void display();
    void displayThreshold();
    void dragThreshold(double share);
    bool isNarrowed() const { return current_ != source_; }
    void fillContentChoices(const Analysis& analysis);
    void chooseMethod(const std::string& name);

    Workspace& workspace_;
    /// What is drawn. They change together, so that no curve is from older settings than its neighbours.
    std::shared_ptr<const Analysis> current_;
    Comparison comparison_;
    /// The same over all the data.
    std::shared_ptr<const Analysis> source_;
    Comparison whole_;
    /// The share of the filtered samples that was dragged to, which few of them may not be able to reach.
    double draggedShare_ = 0;
    std::map<const Method*, QCheckBox*> boxes_;
    RejectPlot* plot_ = new RejectPlot;
    QLabel* outcome_ = makeParagraph({});
    QPushButton* showRejected_ = makeButton("Show them", "showRejected");
    QComboBox* content_ = makeComboBox("tableContent", "What the table shows");
    QLabel* counts_ = makeLabel({}, "note");
    MethodTable* table_ = new MethodTable;
};

}  // namespace beliefscope::ui
