#pragma once

#include <QCheckBox>

#include "core/study_map/map_layer.h"
#include "ui/widgets/class_picker.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// What a map is coloured by, and whether it has contours.
class LayerPicker : public QWidget {
    Q_OBJECT

public:
    LayerPicker();

    /// Keeps the kind of layer, and starts again with the first class.
    void setClasses(const std::vector<std::string>& names);
    MapLayer layer() const;
    void setLayer(const MapLayer& layer);
    bool hasContours() const { return contours_->isChecked(); }
    void setContours(bool areShown) { contours_->setChecked(areShown); }

signals:
    /// By the user.
    void layerPicked();
    void contoursPicked();

private:
    void listKinds();
    void showDetails();
    MapLayer::Kind kind() const;

    QComboBox* kind_ = makeComboBox("layer", "Colour by");
    QComboBox* class_ = makeComboBox("layerClass", "Class");
    ClassPicker* set_ = new ClassPicker("layerSet", "unknown (∅)");
    QCheckBox* contours_ = new QCheckBox("Contours");
};

}  // namespace beliefscope::ui
