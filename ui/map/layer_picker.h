#pragma once

#include <QCheckBox>

#include "core/study_map/map_layer.h"
#include "ui/widgets/class_picker.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// The controls that choose what a map is coloured by, and whether it has contours.
class LayerPicker : public QWidget {
    Q_OBJECT

public:
    LayerPicker();

    /// Replaces the list of classes and selects the first. The kind of layer stays the same.
    void setClasses(const std::vector<std::string>& names);
    MapLayer layer() const;
    void setLayer(const MapLayer& layer);
    /// The box may be moved into another layout.
    QCheckBox& contoursBox() { return *contours_; }
    bool hasContours() const { return contours_->isChecked(); }
    void setContours(bool areShown) { contours_->setChecked(areShown); }

signals:
    /// These are emitted only when the user makes the change.
    void layerPicked();
    void contoursPicked();

private:
    void listKinds();
    void showDetails();
    MapLayer::Kind kind() const;

    QComboBox* kind_ = makeComboBox("layer", "Colour by");
    QComboBox* class_ = makeComboBox("layerClass", "Class");
    ClassPicker* set_ = new ClassPicker("layerSet", "unknown (∅)");
    QCheckBox* contours_ = named(new QCheckBox("Contours"), "contours");
};

}  // namespace beliefscope::ui
