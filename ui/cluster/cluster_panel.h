#pragma once

#include <QSpinBox>

#include "ui/cluster/cluster_state.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

namespace beliefscope::ui {

/// The controls for the Cluster page's data, method and settings.
class ClusterPanel : public QWidget {
public:
    ClusterPanel(ClusterState& state, Session& session);

    void openTable(const fs::path& file);
    void openMatrix(const fs::path& file);

private:
    void fillSources();
    void edit(const std::function<void(ClusterSettings&)>& change);
    void display();
    void askToExport();

    ClusterState& state_;
    Session& session_;
    QPushButton* source_ = makeButton("Choose the data", "clusterSource");
    QMenu* sources_;
    QLabel* title_ = makeParagraph("Cluster", "heading");
    QLabel* about_ = makeParagraph({}, "note");
    QComboBox* method_ = makeComboBox("clusterMethod", "Method");
    QLabel* description_ = makeParagraph({}, "note");
    QSpinBox* clusters_ = named(new QSpinBox, "clusterCount");
    QSpinBox* seed_ = named(new QSpinBox, "clusterSeed");
    ParameterForm* parameters_ = new ParameterForm(ParameterForm::Style::Fields);
    QPushButton* export_ = makeButton("Export as CSV…", "exportClusters");
};

}  // namespace beliefscope::ui
