#include "ui/map/layer_picker.h"

#include "core/methods/catalogue.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

using Kind = MapLayer::Kind;

}  // namespace

LayerPicker::LayerPicker() {
    listKinds();
    makeSearchable(*class_);
    kind_->setMinimumContentsLength(11);
    class_->setMinimumContentsLength(8);
    contours_->setChecked(true);
    contours_->setToolTip(
        tooltip("Lines of equal value. Over the decided sets they show how far each class cannot be ruled out.",
                "π(k) = pl({k})"));
    set_->addShortcut("Unknown (∅)", "emptySet", [] { return std::vector<int>(); });
    set_->addShortcut("Anything (Ω)", "wholeSet", [this] { return ClassSet::all(class_->count()).toVector(); });
    setLayout(row({kind_, class_, set_, contours_}, 6));

    connect(kind_, &QComboBox::activated, this, &LayerPicker::showDetails);
    for (QComboBox* box : {kind_, class_}) connect(box, &QComboBox::activated, this, &LayerPicker::layerPicked);
    connect(set_, &ClassPicker::picked, this, &LayerPicker::layerPicked);
    connect(contours_, &QCheckBox::clicked, this, &LayerPicker::contoursPicked);
    showDetails();
}

/// In the order of MapLayer::Kind, and then the score methods.
void LayerPicker::listKinds() {
    const auto add = [this](const QString& title, const QString& help, const QString& method = {}) {
        kind_->addItem(title, method);
        kind_->setItemData(kind_->count() - 1, help, Qt::ToolTipRole);
    };
    add("Decided set", tooltip("Each point has the colour of the answer there. Several classes are striped."));
    add("Possibility of", tooltip("How far one class cannot be ruled out.", "π(k) = pl({k})"));
    add("Mass of", tooltip("The belief that is on exactly one set of classes.", "m(A)"));
    add("Logit of", tooltip("The model's raw score for one class."));
    add("Uncertainty", tooltip("How uncertain the decision is. The reject threshold goes by it."));
    add("Novelty",
        tooltip("The method's score for being unlike the reference set or, where it has none, its uncertainty."));
    add("Conflict",
        tooltip("How far the pieces of evidence contradict each other, for a method that combines several."));
    for (const Method& method : methodCatalogue()) {
        if (method.kind == MethodKind::Score && !method.passes)
            add(text(method.title), helpOf(method), text(method.name));
    }
    setHelp(kind_, "What the plane is coloured by.");
}

MapLayer::Kind LayerPicker::kind() const {
    return std::min(static_cast<Kind>(kind_->currentIndex()), Kind::Score);
}

void LayerPicker::showDetails() {
    class_->setVisible(kind() == Kind::Possibility || kind() == Kind::Logit);
    set_->setVisible(kind() == Kind::Mass);
}

void LayerPicker::setClasses(const std::vector<std::string>& names) {
    class_->clear();
    class_->addItems(texts(names));
    set_->setClasses(texts(names));
}

MapLayer LayerPicker::layer() const {
    MapLayer layer{.kind = kind(), .method = kind_->currentData().toString().toStdString()};
    if (!class_->isHidden()) layer.classes = {std::max(0, class_->currentIndex())};
    if (!set_->isHidden()) layer.classes = ClassSet(set_->chosen());
    return layer;
}

void LayerPicker::setLayer(const MapLayer& layer) {
    kind_->setCurrentIndex(layer.kind == Kind::Score ? kind_->findData(text(layer.method))
                                                     : static_cast<int>(layer.kind));
    if (layer.kind == Kind::Mass) set_->setChosen(layer.classes.toVector());
    if (layer.classes.size() == 1) class_->setCurrentIndex(layer.classes.classes().front());
    showDetails();
}

}  // namespace beliefscope::ui
