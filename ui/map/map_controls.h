#pragma once

#include "core/scene/scene.h"
#include "ui/map/layer_picker.h"
#include "ui/map/map_source.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The row of controls above a study's map, and a second row that it shows on demand.
class MapControls : public QWidget {
    Q_OBJECT

public:
    explicit MapControls(Workspace& workspace);

    /// Resets the controls for the study that is now open.
    void fill();
    /// Sets the controls from a scene. Throws UsageError or InputError if it names something that the study lacks.
    void stage(const MapScene& scene);
    /// Resets the controls to match the map on screen. It is used after a new map failed or was stopped.
    void revertTo(const StudyMap& map, bool isCompared);

    /// Returns the map that the controls ask for.
    MapRequest request();
    bool hasContours() const { return layer_->hasContours(); }
    SampleStyle sampleStyle() const { return static_cast<SampleStyle>(samples_->currentIndex()); }
    QPushButton& lassoButton() { return *lasso_; }
    QPushButton& filterButton() { return *filter_; }

signals:
    void requestChanged();
    void lookChanged();
    void resetWanted();

private:
    void describe();
    void displayFilter();
    void listSpaces();
    void pickSpace();
    void showChoice();
    void useUsualLook();
    std::vector<int> classesOfSelection() const;

    Workspace& workspace_;
    QComboBox* space_ = makeComboBox("mapSpace", "Kind of map");
    ClassPicker* classes_ = new ClassPicker("mapClasses", "Map all classes");
    LayerPicker* layer_ = new LayerPicker;
    QComboBox* samples_ = makeComboBox("mapSamples", "Samples");
    QComboBox* compare_ = makeComboBox("compare", "Compare with");
    QPushButton* narrowed_ = makeButton({}, "mapNarrowed", "chip");
    QPushButton* filter_ =
        checkable(makeIconButton("filter", "mapFilter", "Filter", "Chooses which samples are shown."));
    QPushButton* lasso_ = checkable(
        makeIconButton("lasso", "lasso", "Lasso",
                       "Draw around samples to select them in every view. Dragging with Shift does the same."));
    QPushButton* reset_ = makeIconButton("fit", "resetZoom", "Reset the zoom",
                                         "Scroll or press + and − to zoom. Drag or press the arrow keys to pan.");
    QPushButton* more_ = checkable(
        makeIconButton("sliders", "mapOptions", "More options", "Classes, dots, contours, and a second method."));
    /// The user's choice of space. While it is unset the best available one is used, which may change as a study loads.
    std::optional<MapSpace> chosenSpace_;
    Rows through_;
};

}  // namespace beliefscope::ui
