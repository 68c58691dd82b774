#include "ui/cluster/cluster_view.h"

#include "ui/cluster/cluster_bar.h"
#include "ui/cluster/cluster_inspector.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr int kSettingsWidth = 280;
constexpr int kBeliefsWidth = 300;
constexpr int kMembersHeight = 150;

}  // namespace

ClusterView::ClusterView(Workspace& workspace)
    : state_(workspace),
      panel_(new ClusterPanel(state_, workspace.session)),
      plot_(new ClusterPlot(state_, workspace.background)),
      members_(new SampleGrid("clusterMembers", workspace, state_.thumbnails(), 52, 0)),
      notice_(new JobNotice(state_.lane())) {
    setObjectName("clusterView");

    plots_->addWidget(plot_);
    plots_->addWidget(shepard_);
    members_->setFixedHeight(kMembersHeight);
    auto* centre = new QWidget;

    QVBoxLayout* layout = column(centre, 0, 4);

    layout->addWidget(new ClusterBar(state_, *plot_));
    layout->addWidget(plots_, 1);
    addAll(layout, {membersTitle_, members_, notice_});
    layOut(scrollingPane(panel_, kSettingsWidth), kSettingsWidth, centre,
           scrollingPane(new ClusterInspector(state_), kBeliefsWidth), kBeliefsWidth);

    connect(&state_, &ClusterState::findingsChanged, this, &ClusterView::followFindings);
    connect(&state_, &ClusterState::selectionChanged, this, &ClusterView::followSelection);

    connect(notice_, &JobNotice::stopped, &state_, &ClusterState::followStop);
    connect(members_, &SampleGrid::picked, &state_, &ClusterState::select);
    followSelection();
}

/// The child widgets refer to the state, so they must be deleted before it.
ClusterView::~ClusterView() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

void ClusterView::followFindings() {
    const auto& findings = state_.findings();
    plots_->setCurrentIndex(state_.layer().kind == ClusterLayer::Kind::Shepard ? 1 : 0);
    shepard_->display(findings ? findings->clustering.shepard : std::vector<ShepardPoint>());
    notice_->setWarnings(findings ? findings->warnings() : std::vector<std::string>());
}

void ClusterView::followSelection() {
    const auto& findings = state_.findings();
    Rows studyRows = state_.studyRows();
    const bool hasTiles = !studyRows.empty() || (state_.collection() && !state_.collection()->images.empty());
    const bool hasGroup = hasTiles && findings && state_.current();
    if (!hasGroup) members_->display({}, {}, findings ? "Select a sample to see its group." : "");
    membersTitle_->setVisible(hasTiles);
    members_->setVisible(hasTiles);
    membersTitle_->clear();
    if (!hasGroup) return;

    const RoughPartition& rough = findings->rough(state_.rule());
    const ClassSet& set = rough.sets[state_.current().value()];
    const int clusters = findings->settings.clusters;
    membersTitle_->setText((set.empty() ? "OUTLIERS" : "IN " + text(nameOfClusters(set, clusters)).toUpper()) +
                           ", THE MOST TYPICAL FIRST");
    const auto describe = [findings, set, clusters](std::size_t row) {
        const Collection& all = *findings->collection;
        return SampleGrid::Tile{text(all.ids[row]), all.images.empty() ? ImageSource() : all.images[row],
                                set.toVector(), clusters};
    };
    members_->display(std::ranges::find(rough.groups, set, &ClusterGroup::set)->members, describe, {},
                      std::move(studyRows));
    members_->setCurrent(state_.current());
}

}  // namespace beliefscope::ui
