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

    /// Sets the playground up for a scene, and trains for the scene's number of steps without animation.
    void stage(const Scene& scene);
    bool isStaged() const { return isStaged_; }

    const DataRecipe& data() const { return data_; }
    /// Changes the data and restarts training. If the points cannot be made, nothing changes.
    void setData(const DataRecipe& data);
    const NetworkRecipe& network() const { return network_; }
    void setNetwork(const NetworkRecipe& network);
    const SnapshotRequest& request() const { return request_; }
    void setSettings(const Settings& settings);
    void setLayer(const MapLayer& layer, bool withContours);
    /// Records the visible part of a space's map. With no value, the map's default view is used.
    void setView(std::size_t space, std::optional<Bounds> view) { request_.views.at(space) = view; }

    const PointSet& points() const { return *points_; }
    /// Saves the points for `undo`. Call it before a series of edits, which `undo` then takes back as one.
    void remember();
    /// Edits the points. The network keeps its weights and continues training.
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
    /// Returns the worked calculation at the probe, or nothing while there are too few points.
    const std::optional<WorkedExample>& working() const { return working_; }

signals:
    /// Emitted when a recipe, the settings, the layer or the playing state changes.
    void setupChanged();
    /// Emitted when the points are replaced by those of another dataset or seed. The classes and the view may differ.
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

    /// The network in training. Only jobs on the training lane may access it.
    std::shared_ptr<std::optional<LiveNetwork>> live_;
    int lastStep_ = 0;
    bool isPlaying_ = false;
    std::shared_ptr<const Snapshot> snapshot_ = std::make_shared<const Snapshot>();
    Point probe_;
    std::optional<WorkedExample> working_;

    JobLane loading_;
    JobLane training_;
};

}  // namespace beliefscope::ui
