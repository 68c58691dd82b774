#pragma once

#include <QButtonGroup>

#include "ui/plots/chart_plot.h"
#include "ui/widgets/flow_layout.h"
#include "ui/widgets/page_view.h"
#include "ui/widgets/sample_grid.h"

namespace beliefscope::ui {

class SpotCheckPane;

/// The Batch page: whether the data has drifted from the reference set, what is new in it, its duplicates, and a spot
/// check.
class BatchView : public PanedPage {
public:
    explicit BatchView(Workspace& workspace);

    void enter(const std::string& id) override;
    QWidget& figure() override { return *chart_; }
    QWidget& mainView() override;

private:
    /// The chips after these show the groups of new samples.
    enum Chip { SpotChecking, Copies, Strangest, New, FirstGroup };

    QWidget* makeFindings();
    void takeAudit();
    void addChip(int id, const QString& title, const QString& help);
    void displayWords();
    void displaySamples();
    Rows rowsOf(const Audit& audit) const;
    SampleGrid::Tile tileOf(std::size_t row) const;

    Workspace& workspace_;
    /// The index of its group, for each row that has duplicates.
    std::unordered_map<std::size_t, std::size_t> groupOfCopy_;
    /// The chip that the user chose. Until then, the first is shown.
    std::optional<int> chosen_;

    QLabel* drift_ = named(makeParagraph({}), "drift");
    QLabel* whatIsNew_ = named(makeParagraph({}), "whatIsNew");
    ChartPlot* chart_ = named(new ChartPlot, "batchChart", "Histograms of the batch and the reference set");
    QLabel* duplicates_ = named(makeParagraph({}), "duplicates");
    QButtonGroup chips_;
    FlowLayout* chipRow_ = new FlowLayout(4);
    SampleGrid* grid_;
    SpotCheckPane* spotCheck_;
};

}  // namespace beliefscope::ui
