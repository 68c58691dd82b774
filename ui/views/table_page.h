#pragma once

#include <QTableView>

#include "ui/plots/scatter_plot.h"
#include "ui/state/session.h"
#include "ui/widgets/page_view.h"

namespace beliefscope::ui {

/// The page for a table of attributes with no model. It shows a scatter plot that is linked to the rows.
class TablePage : public QWidget, public PageView {
    Q_OBJECT

public:
    explicit TablePage(Session& session);

    QWidget& figure() override { return *plot_; }

signals:
    void changeWanted();
    void clusterWanted();
    /// The arguments are column names. Both are empty if the scatter plot is a PCA of all the columns.
    void playgroundWanted(const std::string& across, const std::string& up);

private:
    QWidget* makePanel();
    void addUses(QBoxLayout& layout);
    void classify(const std::string& method);
    void followStudy();
    void requestScatter();

    Session& session_;
    QLabel* title_ = makeParagraph({}, "heading");
    QLabel* facts_ = named(makeParagraph({}), "tableFacts");
    QComboBox* across_ = makeComboBox("across", "Across");
    QLabel* upTitle_ = makeLabel("UP", "section");
    QComboBox* up_ = makeComboBox("up", "Up");
    QLabel* description_ = makeParagraph({}, "note");
    ScatterPlot* plot_ = new ScatterPlot;
    QTableView* rows_ = named(new QTableView, "tableRows");
    std::unique_ptr<QAbstractItemModel> model_;
};

}  // namespace beliefscope::ui
