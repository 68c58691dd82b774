#pragma once

#include <QCheckBox>

#include "ui/plots/map_plot.h"
#include "ui/state/workspace.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The Map tab. Its map is computed only while it is visible.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(Workspace& workspace);

    void chooseSpace(MapSpace space);
    MapPlot& plot() { return *plot_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fillChoices();
    void requestMap();
    void receive(const std::shared_ptr<const StudyMap>& map);
    void dropStaleMap();
    void applyLayers();
    void showSamples();

    Workspace& workspace_;
    MapPlot* plot_ = new MapPlot;
    QComboBox* space_ = makeComboBox("mapSpace", "Plane");
    QComboBox* contours_ = makeComboBox("contours", "Contours");
    QCheckBox* regions_ = new QCheckBox("Regions");
    QCheckBox* samples_ = new QCheckBox("Samples");
    QLabel* description_ = makeParagraph({}, "note");
};

}  // namespace beliefscope::ui
