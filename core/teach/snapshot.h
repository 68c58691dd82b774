#pragma once

#include "core/study_map/field.h"
#include "core/teach/live_network.h"
#include "core/teach/working.h"

namespace beliefscope {

/// The number of cells along each side of a field while the network trains.
inline constexpr int kLiveFieldSide = 256;

struct SnapshotRequest {
    Settings settings;
    MapLayer layer;
    bool withContours = true;
    /// Whether to compute the fields along with the maps. It is set during training, so that all views update together.
    bool withFields = false;
    /// The visible part of each of the two maps. If one is absent, the map's default view is used.
    std::array<std::optional<Bounds>, 2> views;
};

/// Everything that the playground shows for one moment of training.
struct Snapshot {
    int step = 0;
    LossHistory history;
    /// The maps of input space and of feature space, in that order. They are null if there are fewer than two points.
    std::array<std::shared_ptr<const StudyMap>, 2> maps;
    std::array<std::shared_ptr<const Field>, 2> fields;
    BellGrid bells;
};

Snapshot takeSnapshot(const LiveNetwork& network, const PointSet& points, const SnapshotRequest& request,
                      const Job& job = {});

}  // namespace beliefscope
