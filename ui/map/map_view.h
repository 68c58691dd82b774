#pragma once

#include "ui/map/map_controls.h"
#include "ui/map/map_figure.h"

namespace beliefscope::ui {

/// The Map tab. Its map is computed only while it is visible.
class MapView : public QWidget {
public:
    explicit MapView(Workspace& workspace);

    /// Sets the view up for a scene. Throws UsageError or InputError if it names something that the study lacks.
    void stage(const MapScene& scene);
    /// Hides the selection rings, which would only confuse the reader of an exported figure.
    void hideSelection();
    MapFigure& figure() { return *figure_; }
    /// Puts the filter's controls under the map's own, where a button shows them.
    void takeFilters(QWidget& filters);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void connectPlots();
    void followStudy();
    void requestMap();
    void receive();
    void followStop();
    void resetViews();
    bool canDraw() const;
    void showLevel();
    void showLook();
    void showSelection();
    QString caption() const;

    Workspace& workspace_;
    MapSource source_;
    MapControls* controls_;
    MapFigure* figure_;
    QBoxLayout* filterSlot_ = column(nullptr, 0, 0);
    MapRequest request_;
    MapScene scene_;
    bool showsSelection_ = true;
};

}  // namespace beliefscope::ui
