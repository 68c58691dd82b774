#include "core/teach/snapshot.h"

namespace beliefscope {

Snapshot takeSnapshot(const LiveNetwork& network, const PointSet& points, const SnapshotRequest& request,
                      const Job& job) {
    Snapshot snapshot{network.step(), network.history()};
    if (points.size() < 2) return snapshot;
    const auto study = std::make_shared<const Study>(network.study(points));
    const auto analysis = std::make_shared<const Analysis>(analyse(study, request.settings, job));
    for (const MapSpace space : {MapSpace::Input, MapSpace::Feature}) {
        const auto index = static_cast<std::size_t>(space);
        // Prototypes have no features but the input, so their second map is of their ignorance.
        const bool isIgnorance = space == MapSpace::Feature && study->model().prototypes;
        const MapLayer layer =
            isIgnorance ? MapLayer{MapLayer::Kind::Mass, ClassSet::all(study->classCount())} : request.layer;
        MapLayout layout = layOutMap(study, {isIgnorance ? MapSpace::Input : space}, job);
        if (layout.choice.space == MapSpace::Input) layout.view = points.view;
        const Grid grid{request.views.at(index).value_or(layout.view), kLiveFieldSide};
        StudyMap built = buildMap(analysis, std::make_shared<const MapLayout>(std::move(layout)), layer, job);
        // The two stand over one key.
        if (const auto& first = snapshot.maps[0]; first && !isIgnorance)
            std::tie(built.low, built.high) = std::tie(first->low, first->high);
        const auto map = snapshot.maps.at(index) = std::make_shared<const StudyMap>(std::move(built));
        if (request.withFields)
            snapshot.fields.at(index) =
                std::make_shared<const Field>(sketchField(*map, grid, request.withContours, job));
    }
    snapshot.bells = bellsOf(*analysis);
    return snapshot;
}

}  // namespace beliefscope
