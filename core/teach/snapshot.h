#pragma once

#include <array>

#include "core/study_map/field.h"
#include "core/teach/live_network.h"
#include "core/teach/working.h"

namespace beliefscope {

/// The cells a side of each field while the network trains.
inline constexpr int kLiveFieldSide = 256;

struct SnapshotRequest {
    Settings settings;
    MapLayer layer;
    bool withContours = true;
    /// While the network trains, the fields come with the maps, so that all the views move together.
    bool withFields = false;
    /// What each of the two spaces shows, where that is not its map's own view.
    std::array<std::optional<Bounds>, 2> views;
};

/// All that the playground shows of one moment of training.
struct Snapshot {
    int step = 0;
    LossHistory history;
    /// Of input space, then of feature space. Null with fewer than two points.
    std::array<std::shared_ptr<const StudyMap>, 2> maps;
    std::array<std::shared_ptr<const Field>, 2> fields;
    BellGrid bells;
};

Snapshot takeSnapshot(const LiveNetwork& network, const PointSet& points, const SnapshotRequest& request,
                      const Job& job = {});

}  // namespace beliefscope
