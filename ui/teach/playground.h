#pragma once

#include "core/scene/scene.h"
#include "core/teach/snapshot.h"
#include "ui/state/background.h"

namespace beliefscope::ui {

/// The playground's state: its points, its network as it trains off the GUI thread, and the latest snapshot of both.
class Playground : public QObject {
    Q_OBJECT

public:
    explicit Playground(Background& background);

    /// Sets everything, and trains for the scene's steps at once.
    void stage(const Scene& scene);
    bool isStaged() const { return isStaged_; }

    const DataRecipe& data() const { return data_; }
    /// Starts the training again. Where the points cannot be made, all stays as it was.
    void setData(const DataRecipe& data);
    const NetworkRecipe& network() const { return network_; }
    void setNetwork(const NetworkRecipe& network);
    const SnapshotRequest& request() const { return request_; }
    void setSettings(const Settings& settings);
    void setLayer(const MapLayer& layer, bool withContours);
    /// What a space shows, unless that is its map's own view.
    void setView(std::size_t space, std::optional<Bounds> view) { request_.views.at(space) = view; }

    const PointSet& points() const { return *points_; }
    /// Call it before a stroke of edits, which `undo` then takes back as one.
    void remember();
    /// The network goes on from where it is.
    void edit(const std::function<void(PointSet&)>& change);
    bool canUndo() const { return !earlier_.empty(); }
    void undo();

    bool isPlaying() const { return isPlaying_; }
    void setPlaying(bool isPlaying);
    void stepOnce();
    void reset();

    const Snapshot& snapshot() const { return *snapshot_; }
    Point probe() const { return probe_; }
    void setProbe(Point probe);
    /// Of the probe; nothing while there are too few points.
    const std::optional<Working>& working() const { return working_; }

signals:
    /// A recipe, the settings, the layer or whether it plays.
    void setupChanged();
    /// They are of another dataset or seed, with its own classes and view.
    void pointsReplaced();
    void pointsEdited();
    void staged(const beliefscope::MapScene& map);
    void snapshotChanged();
    void workingChanged();

private:
    struct Remembered {
        DataRecipe data;
        std::shared_ptr<const PointSet> points;
    };

    void load(const DataRecipe& data, const std::optional<Scene>& scene);
    void adopt(const Remembered& loaded);
    void finishStaging(const Scene& scene, const MapLayer& layer);
    void restart(int steps);
    void refresh();
    void receive(const std::shared_ptr<const Snapshot>& snapshot);
    void workOutProbe();

    bool isStaged_ = false;
    DataRecipe data_;
    NetworkRecipe network_;
    SnapshotRequest request_;
    std::shared_ptr<const PointSet> points_ = std::make_shared<const PointSet>();
    bool isEdited_ = false;
    std::vector<Remembered> earlier_;

    /// Only the training lane's jobs touch what it holds.
    std::shared_ptr<std::optional<LiveNetwork>> live_;
    int lastStep_ = 0;
    bool isPlaying_ = false;
    std::shared_ptr<const Snapshot> snapshot_ = std::make_shared<const Snapshot>();
    Point probe_;
    std::optional<Working> working_;

    JobLane loading_;
    JobLane training_;
};

}  // namespace beliefscope::ui
