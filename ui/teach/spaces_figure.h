#pragma once

#include "ui/map/map_figure.h"
#include "ui/teach/playground.h"

namespace beliefscope::ui {

/// The playground's input space beside its feature space, with the points and the probe in both.
class SpacesFigure : public MapFigure {
public:
    SpacesFigure(Playground& playground, Background& background);
    void resetViews();
    /// Hides the probe's ring, which an exported figure would leave unexplained.
    void hideProbe() { showsProbe_ = false; }

private:
    void followPoints();
    void followScene(const MapScene& scene);
    void followSnapshot();
    void followProbe();
    void reportView(std::size_t space);
    void showKey();
    void paintPoints(QPainter& painter) const;
    void paintProbe(QPainter& painter, std::size_t space) const;

    Playground& playground_;
    bool showsProbe_ = true;
    bool showsPoints_ = true;
};

}  // namespace beliefscope::ui
