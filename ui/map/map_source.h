#pragma once

#include "core/study_map/study_map.h"
#include "ui/state/session.h"

namespace beliefscope::ui {

struct MapRequest {
    MapChoice choice;
    MapLayer layer;
    /// The name of a second method to show beside the first, or an empty string.
    std::string compared;
};

/// Builds the open study's maps off the GUI thread. It caches their layouts, so that a learned map is trained only
/// once. While one is training, it delivers a PCA map instead.
class MapSource : public QObject {
    Q_OBJECT

public:
    using Maps = std::array<std::shared_ptr<const StudyMap>, 2>;

    explicit MapSource(Session& session);
    void request(const MapRequest& request);
    /// Returns the latest maps. The second is null unless a second method is being compared.
    const Maps& maps() const { return maps_; }

signals:
    void arrived();

private:
    std::shared_ptr<const MapLayout> keptLayout(const MapChoice& choice) const;
    void keep(const std::shared_ptr<const MapLayout>& layout);
    void learn(const MapChoice& choice);
    void build(const MapRequest& request);

    Session& session_;
    MapRequest request_;
    Maps maps_;
    std::vector<std::shared_ptr<const MapLayout>> layouts_;
    MapChoice learning_;
};

}  // namespace beliefscope::ui
