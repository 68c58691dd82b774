#pragma once

#include "core/scene/scene.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// What the Cluster page works on, and the jobs that keep its findings current.
class ClusterState : public QObject {
    Q_OBJECT

public:
    using Opener = std::function<Collection(const Job&)>;

    explicit ClusterState(Workspace& workspace);

    /// Call it when the page is shown. It opens the project's clusters, or else the study, or else an example. If
    /// something is open already, it only follows the study's selection.
    void start();
    // The open collection stays until the new one has been read. With 0 clusters, the number of classes is taken.
    void openFile(const Opener& opener, const ClusterSettings& settings);
    void openStudy(bool isOfUnknown);
    void stage(const Scene& scene);
    void setSettings(ClusterSettings settings);
    /// Adds a link, in place of any between the same two samples.
    void link(const Link& added);
    void setLayer(const ClusterLayer& layer, RoughRule rule);
    void select(std::size_t row);
    /// Selects a sample, and all of its group in the study.
    void selectGroupOf(std::size_t row);
    /// Puts a new point at this place of the drawing, if the method can place new points.
    void setProbe(Point place);

    /// Call it after a job was stopped. The settings go back to those of the findings that are shown.
    void followStop();

    /// Returns each sample's row in the open study, or nothing if the samples are not that study's.
    Rows studyRows() const { return source_ == Source::Study ? collection_->studyRows : Rows(); }
    /// Returns the name of a sample's class as the user has it now, or nothing if it has none.
    std::string labelOf(std::size_t row) const;
    /// Returns the commonest of those names in a group, and its number of samples.
    std::pair<std::string, std::size_t> commonestLabelOf(const ClusterGroup& group) const;
    bool isPartlyLabelled(const ClusterGroup& group) const;
    const std::shared_ptr<const Collection>& collection() const { return collection_; }
    /// It is null until this collection has been clustered, and after a request that failed.
    const std::shared_ptr<const ClusterFindings>& findings() const { return findings_; }
    const ClusterSettings& settings() const { return settings_; }
    const ClusterLayer& layer() const { return layer_; }
    RoughRule rule() const { return rule_; }
    std::optional<std::size_t> current() const { return current_; }
    std::optional<Point> probe() const { return probe_; }
    JobLane& lane() { return lane_; }
    Thumbnails& thumbnails() { return thumbnails_; }

signals:
    void collectionChanged();
    void settingsChanged();
    /// The findings, the layer or the rule changed.
    void findingsChanged();
    void selectionChanged();
    void labelsChanged();

private:
    enum class Source { Other, File, Study };

    void open(const Opener& opener, Source source, const SavedClusters& wanted, bool isUsersChoice);
    void open(const SavedClusters& wanted, bool isUsersChoice);
    void followStudy();
    void keepInProject();
    void adopt(std::shared_ptr<const Collection> collection, const ClusterSettings& settings);
    void run();
    void receive(std::shared_ptr<const ClusterFindings> findings);

    Session& session_;
    Selection& selection_;
    Source source_ = Source::Other;
    bool isOfUnknown_ = false;
    /// Whether the user has labelled anything since the collection was made.
    bool isRelabelled_ = false;
    bool isStaged_ = false;
    bool isOpening_ = false;
    std::shared_ptr<const Collection> collection_;
    std::shared_ptr<const ClusterFindings> findings_;
    ClusterSettings settings_;
    ClusterLayer layer_;
    RoughRule rule_ = RoughRule::LargestMass;
    std::optional<std::size_t> current_;
    std::optional<Point> probe_;
    Thumbnails thumbnails_;
    /// What was asked for while the network was still running. It is asked for again when the run ends.
    std::optional<SavedClusters> ofPartial_;
    std::size_t partialSize_ = 0;
    JobLane lane_;
};

}  // namespace beliefscope::ui
