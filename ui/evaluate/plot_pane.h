#pragma once

#include <QMenu>

#include "ui/evaluate/comparison_feed.h"
#include "ui/plots/chart_plot.h"
#include "ui/plots/reject_plot.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// A pane that shows the reject curves with their threshold, or any other plot in the chart catalogue.
class PlotPane : public QWidget {
public:
    PlotPane(Workspace& workspace, const ComparisonFeed& feed);

    /// Shows the chart with this name in the catalogue. An empty name selects the reject curves.
    void choose(const std::string& chart);
    QWidget& figure() const;
    const ChartPlot& chart() const { return *chart_; }

private:
    void fillChoices();
    void display();
    Analyses others() const;
    void requestChart();
    void displayThreshold();
    double shownShare() const;
    void dragThreshold(double share);
    void dragPassThreshold(double reviewShare);
    void followAnalysis();
    void follow(const ChartSpot& spot);
    /// Returns the chosen chart, or null for the reject curves.
    const ChartKind* kind() const;

    Workspace& workspace_;
    const ComparisonFeed& feed_;
    /// The rejected share that the user dragged to. If few samples pass the filter, it may not be exactly reachable.
    double draggedShare_ = 0;
    std::string suggested_;
    /// The last chart request. An identical one is skipped, because sweeps are slow.
    std::tuple<const ChartKind*, std::shared_ptr<const Analysis>, int, double> asked_;
    std::map<const Method*, QAction*> drawn_;
    QComboBox* kind_ = makeComboBox("plotKind", "Plot");
    QComboBox* outOfDomain_ = makeComboBox("plotOutOfDomain", "Out-of-domain set");
    QPushButton* methods_ = makeButton("Methods drawn", "drawnMethods");
    RejectPlot* reject_ = new RejectPlot;
    ChartPlot* chart_ = named(new ChartPlot, "chart");
    /// It stands beside a chart that moves the threshold for passing.
    ChartPlot* passMatrix_ = named(new ChartPlot, "passMatrix");
    QLabel* outcome_ = named(makeParagraph({}), "outcome");
    QPushButton* showRejected_ = makeButton("Show them", "showRejected");
};

}  // namespace beliefscope::ui
