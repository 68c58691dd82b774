#pragma once

#include "core/discover/cluster_layer.h"
#include "core/scene/scene.h"
#include "ui/state/background.h"

namespace beliefscope::ui {

/// What the Cluster tab works on, and the jobs that keep its findings current.
class ClusterState : public QObject {
    Q_OBJECT

public:
    using Opener = std::function<Collection(const Job&)>;

    explicit ClusterState(Background& background);

    /// What is open stays until the new collection has been read. With 0 clusters, it takes the number of known
    /// classes.
    void open(Opener opener, ClusterSettings settings);
    void stage(const Scene& scene);
    void setSettings(ClusterSettings settings);
    /// In place of any link between the same two.
    void link(const Link& added);
    void setLayer(const ClusterLayer& layer, RoughRule rule);
    void select(std::size_t row);
    /// A new point at this place of the drawing, where the method can place one.
    void setProbe(Point place);

    /// After a stop, the settings go back to those of the findings on show.
    void followStop();

    bool isStaged() const { return isStaged_; }
    const std::shared_ptr<const Collection>& collection() const { return collection_; }
    /// Null while there are none for this collection, and after a request that could not be met.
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
    /// The findings, the layer or the rule.
    void findingsChanged();
    void selectionChanged();

private:
    void adopt(std::shared_ptr<const Collection> collection, const ClusterSettings& settings);
    void run();
    void receive(std::shared_ptr<const ClusterFindings> findings);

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
    JobLane lane_;
};

}  // namespace beliefscope::ui
