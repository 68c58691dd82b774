#include "ui/map/map_controls.h"

#include <QAbstractItemView>

#include "core/methods/catalogue.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

/// The data of the list's last item; the others' is their MapSpace.
constexpr int kSliceThroughSamples = -1;

/// In the order of MapSpace.
const std::array<Term, 6> kSpaces{{
    {"Input space", "Exact: the network judges every point of its two inputs."},
    {"Feature space", "Exact: the last layer judges every point of the two features."},
    {"PCA", "The two directions in which the features vary most. It comes at once, but hides most decisions."},
    {"Learned map", "A curved sheet through the features, trained for a few seconds to keep the model's answers."},
    {"Slice: class means", "The flat plane through the means of the first three classes that are shown."},
    {"Neighbours",
     "Each sample lies among those that are most like it, by UMAP. Distances between clusters mean little."},
}};

}  // namespace

MapControls::MapControls(Workspace& workspace) : workspace_(workspace) {
    samples_->addItems({"Dots: true class", "Dots: own verdict", "No dots"});
    compare_->addItem("One method", "");
    listCatalogue(*compare_, methodCatalogue(), "Beside ");
    classes_->addShortcut("Around the selected", "classesOfSelection", [this] { return classesOfSelection(); });
    classes_->addShortcut("All", "allClasses", [] { return std::vector<int>(); });
    describe();

    auto* options = new QWidget;
    options->setLayout(row({classes_, samples_, compare_, &layer_->contoursBox(), nullptr}, 6));
    options->hide();
    QVBoxLayout* layout = column(this, 0, 6);
    layout->addLayout(row({space_, layer_, nullptr, narrowed_, filter_, lasso_, reset_, more_}, 6));
    layout->addWidget(options);

    connect(more_, &QPushButton::toggled, options, &QWidget::setVisible);
    connect(&workspace.selection, &Selection::rowsChanged, this, &MapControls::displayFilter);
    onClick(narrowed_, this, [&selection = workspace.selection] { selection.setFilter(selection.wholeSet()); });
    connect(space_, &QComboBox::activated, this, &MapControls::pickSpace);
    connect(classes_, &ClassPicker::picked, this, &MapControls::requestChanged);
    connect(compare_, &QComboBox::activated, this, &MapControls::requestChanged);
    connect(layer_, &LayerPicker::layerPicked, this, &MapControls::requestChanged);
    connect(layer_, &LayerPicker::contoursPicked, this, &MapControls::lookChanged);
    connect(samples_, &QComboBox::activated, this, &MapControls::lookChanged);
    onClick(reset_, this, &MapControls::resetWanted);
}

void MapControls::describe() {
    for (QComboBox* box : {space_, samples_, compare_}) box->setMinimumContentsLength(box == space_ ? 14 : 13);
    compare_->view()->setMinimumWidth(240);
    space_->view()->setMinimumWidth(220);
    setHelp(classes_, "Draws the map for a few classes and their samples alone.");
    setHelp(samples_,
            "A sample's own verdict may differ from the colour under it, unless the map is exact. Zoom in to see the "
            "images.");
    setHelp(compare_, "Shows a second method on the same plane. The two pan and zoom together.");
    setHelp(narrowed_, "A filter or a lasso hides the other samples. Click to show them all.");
}

void MapControls::displayFilter() {
    const Selection& selection = workspace_.selection;
    narrowed_->setVisible(selection.filter() != selection.wholeSet());
    narrowed_->setText("Only " + count(selection.filtered().rows.size()) + "  ✕");
}

void MapControls::fill() {
    const Study& study = *workspace_.session.study();
    for (QWidget* part : std::initializer_list<QWidget*>{layer_, filter_, more_})
        part->setVisible(!study.needsLabels());
    displayFilter();
    if (chosenSpace_ == MapSpace::Slice || std::ranges::count(mapSpacesOf(study), chosenSpace_) == 0)
        chosenSpace_.reset();
    through_.clear();
    classes_->setClasses(texts(study.classes()));
    layer_->setClasses(study.classes());
    layer_->setLayer({});
    compare_->setCurrentIndex(0);
    useUsualLook();
}

void MapControls::useUsualLook() {
    const MapSpace best = mapSpacesOf(*workspace_.session.study()).front();
    const bool isExact = best == MapSpace::Input || best == MapSpace::Feature;
    layer_->setContours(isExact);
    samples_->setCurrentIndex(static_cast<int>(isExact ? SampleStyle::TrueClass : SampleStyle::Verdict));
}

void MapControls::listSpaces() {
    if (space_->view()->isVisible()) return;  // the user is choosing
    const Study& study = *workspace_.session.study();
    std::vector<MapSpace> spaces = mapSpacesOf(study);
    if (chosenSpace_ == MapSpace::Pca && std::ranges::count(spaces, MapSpace::Pca) == 0)
        spaces.push_back(MapSpace::Pca);
    space_->clear();
    for (const MapSpace space : spaces) {
        const Term& term = kSpaces.at(static_cast<std::size_t>(space));
        if (space != MapSpace::Slice || study.classCount() > 2) {
            space_->addItem(term.name, static_cast<int>(space));
            space_->setItemData(space_->count() - 1, tooltip(term.meaning), Qt::ToolTipRole);
        }
        if (space == MapSpace::Slice) space_->addItem("Slice: 3 selected", kSliceThroughSamples);
    }
    showChoice();
}

void MapControls::showChoice() {
    const int item =
        !through_.empty() ? kSliceThroughSamples : static_cast<int>(chosenSpace_.value_or(MapSpace::Input));
    space_->setCurrentIndex(std::max(0, space_->findData(item)));
}

void MapControls::pickSpace() {
    const int item = space_->currentData().toInt();
    const Rows selected = workspace_.selection.selected();
    if (item == kSliceThroughSamples && selected.size() != 3) {
        showChoice();
        emit workspace_.session.failed(
            "Select three samples to slice through: hold Ctrl and click them, here or in the gallery.");
        return;
    }
    through_ = item == kSliceThroughSamples ? selected : Rows();
    chosenSpace_ = item == kSliceThroughSamples ? MapSpace::Slice : static_cast<MapSpace>(item);
    emit requestChanged();
}

std::vector<int> MapControls::classesOfSelection() const {
    return classesAround(*workspace_.session.analysis(), workspace_.selection.current().value_or(0));
}

MapRequest MapControls::request() {
    listSpaces();
    const int item = space_->currentData().toInt();
    const MapSpace space = item == kSliceThroughSamples ? MapSpace::Slice : static_cast<MapSpace>(item);
    return {{space, classes_->chosen(), through_}, layer_->layer(), chosenName(*compare_)};
}

void MapControls::stage(const MapScene& scene) {
    const Study& study = *workspace_.session.study();
    fill();
    chosenSpace_ = scene.through.empty() ? scene.space : MapSpace::Slice;
    if (chosenSpace_) requireSpace(study, *chosenSpace_);
    if (chosenSpace_ == MapSpace::Slice && scene.through.empty() && study.classCount() < 3)
        throw InputError("a slice of two classes passes through three samples; name them with \"through\"");
    for (const std::string& id : scene.through) through_.push_back(study.sampleNamed(id));
    if (!scene.only.empty() && scene.only != "all") classes_->setChosen(parseClasses(scene.only, study.classes()));
    layer_->setLayer(parseLayer(scene.layer, study.classes()));
    chooseName(*compare_, scene.compare);
    if (scene.contours) layer_->setContours(*scene.contours);
    if (!classes_->chosen().empty() || !scene.compare.empty()) more_->setChecked(true);
    if (scene.samples) samples_->setCurrentIndex(static_cast<int>(*scene.samples));
}

void MapControls::revertTo(const StudyMap& map, bool isCompared) {
    const MapChoice& choice = map.layout->choice;
    chosenSpace_ = choice.space;
    through_ = choice.through;
    classes_->setChosen(choice.classes);
    layer_->setLayer(map.layer);
    if (!isCompared) compare_->setCurrentIndex(0);
    showChoice();
}

}  // namespace beliefscope::ui
