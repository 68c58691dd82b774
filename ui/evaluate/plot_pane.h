#pragma once

#include <QMenu>

#include "ui/evaluate/comparison_feed.h"
#include "ui/plots/chart_plot.h"
#include "ui/plots/reject_plot.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The reject curves with their threshold, or any other plot of the catalogue.
class PlotPane : public QWidget {
    Q_OBJECT

public:
    PlotPane(Workspace& workspace, const ComparisonFeed& feed);

    /// A name from the catalogue, or none for the reject curves.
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
    void follow(const ChartSpot& spot);
    /// Null for the reject curves.
    const ChartKind* kind() const;

    Workspace& workspace_;
    const ComparisonFeed& feed_;
    /// The share of the filtered samples that was dragged to, which few of them may not be able to reach.
    double draggedShare_ = 0;
    /// What the chart was last asked for, since a sweep is too slow to make again for nothing.
    std::tuple<const ChartKind*, std::shared_ptr<const Analysis>, int, double> asked_;
    std::map<const Method*, QAction*> drawn_;
    QComboBox* kind_ = makeComboBox("plotKind", "Plot");
    QComboBox* outOfDomain_ = makeComboBox("plotOutOfDomain", "Out-of-domain set");
    QPushButton* methods_ = makeButton("Methods drawn", "drawnMethods");
    RejectPlot* reject_ = new RejectPlot;
    ChartPlot* chart_ = new ChartPlot;
    QLabel* outcome_ = makeParagraph({});
    QPushButton* showRejected_ = makeButton("Show them", "showRejected");
};

}  // namespace beliefscope::ui
