#pragma once

#include "core/scene/scene.h"
#include "ui/map/layer_picker.h"
#include "ui/map/map_source.h"
#include "ui/state/workspace.h"

namespace beliefscope::ui {

/// The choices above a study's map.
class MapControls : public QWidget {
    Q_OBJECT

public:
    explicit MapControls(Workspace& workspace);

    /// For the study that is now open.
    void fill();
    /// Throws UsageError or InputError for what the study does not have.
    void stage(const MapScene& scene);
    /// After a map that could not be made or was stopped: shows the choices of the one that is there.
    void revertTo(const StudyMap& map, bool isCompared);

    /// With many classes, the first call picks a few around the selected sample.
    MapRequest request();
    bool hasContours() const { return layer_->hasContours(); }
    SampleStyle sampleStyle() const { return static_cast<SampleStyle>(samples_->currentIndex()); }
    QPushButton& lassoButton() { return *lasso_; }

signals:
    void requestChanged();
    void lookChanged();
    void resetWanted();

private:
    void describe();
    void listSpaces();
    void pickSpace();
    void showChoice();
    void useUsualLook();
    std::vector<int> classesOfSelection() const;

    Workspace& workspace_;
    QComboBox* space_ = makeComboBox("mapSpace", "Kind of map");
    ClassPicker* classes_ = new ClassPicker("mapClasses", "Pick classes");
    LayerPicker* layer_ = new LayerPicker;
    QComboBox* samples_ = makeComboBox("mapSamples", "Samples");
    QComboBox* compare_ = makeComboBox("compare", "Compare with");
    QPushButton* lasso_ = makeButton("Lasso", "lasso");
    QPushButton* reset_ = makeButton("Reset zoom", "resetZoom");
    /// Unset while the best that the study has is wanted; a study that is filling gains kinds.
    std::optional<MapSpace> chosenSpace_;
    Rows through_;
    bool mustPickClasses_ = false;
};

}  // namespace beliefscope::ui
