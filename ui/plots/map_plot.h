#pragma once

#include "ui/plots/map_painting.h"
#include "ui/plots/plot.h"

namespace beliefscope::ui {

struct MapLayers {
    bool regions = true;
    bool contours = true;
    bool samples = true;
    std::optional<int> contourClass;
};

/// A map: decided sets, possibility contours and samples. It pans and zooms.
class MapPlot : public Plot {
    Q_OBJECT

public:
    MapPlot();

    /// Keeps the zoom where the plane is the same. Null clears it.
    void setMap(std::shared_ptr<const StudyMap> map);
    const std::shared_ptr<const StudyMap>& map() const { return map_; }
    void setLayers(const MapLayers& layers);
    void setSamples(Rows shown, const RejectPoint& reject);
    void setCurrent(std::optional<std::size_t> row);
    /// For a figure, in which a ring around some sample would only puzzle.
    void hideCurrent() { layer("overlay")->setVisible(false); }
    void resetView();

    MapFrame frame() const;
    /// The drawn sample nearest to `pixel`, within a few pixels.
    std::optional<std::size_t> sampleAt(QPointF pixel) const;

protected:
    void restyle() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void paintMap(QPainter& painter) const;
    void paintCurrent(QPainter& painter) const;
    void keepWithinField();
    Legend makeKey() const;

    std::shared_ptr<const StudyMap> map_;
    MapLayers layers_;
    Rows shown_;
    RejectPoint reject_;
    std::optional<std::size_t> current_;
};

}  // namespace beliefscope::ui
