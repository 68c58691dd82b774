#include "ui/views/map_view.h"

#include "ui/style/words.h"
#include "ui/views/map_pointer.h"

namespace beliefscope::ui {
namespace {

enum ContourItem { AllContours, NoContours, FirstClass };

QString titleOf(MapSpace space) {
    if (space == MapSpace::Pca) return "PCA";
    return space == MapSpace::Input ? "Input space" : "Feature space";
}

}  // namespace

MapView::MapView(Workspace& workspace) : workspace_(workspace) {
    new MapPointer(*plot_, workspace);
    setRole(this, "pane");
    samples_->setObjectName("showSamples");
    space_->setMinimumWidth(130);
    contours_->setMinimumWidth(180);
    contours_->setToolTip(
        tooltip("Lines of equal possibility: how far each class cannot be ruled out.", "π(k) = pl({k})"));
    regions_->setToolTip(
        tooltip("Colours each point of the plane by the set that is decided there. Double-click a region to see the "
                "samples that got its set."));
    QPushButton* reset = makeButton("Reset zoom", "resetZoom");
    reset->setToolTip(tooltip("Scroll to zoom, and drag to pan."));
    QVBoxLayout* layout = column(this, 12, 2);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->addLayout(row({space_, contours_, regions_, samples_, nullptr, reset}, 10));
    layout->addWidget(plot_, 1);
    layout->addWidget(description_);

    for (QCheckBox* box : {regions_, samples_}) {
        box->setChecked(true);
        connect(box, &QCheckBox::toggled, this, &MapView::applyLayers);
    }
    connect(contours_, &QComboBox::currentIndexChanged, this, &MapView::applyLayers);
    connect(space_, &QComboBox::activated, this, &MapView::requestMap);
    connect(reset, &QPushButton::clicked, plot_, &MapPlot::resetView);
    connect(&workspace.session, &Session::studyReplaced, this, &MapView::fillChoices);
    connect(&workspace.session, &Session::analysisChanged, this, &MapView::requestMap);
    connect(&workspace.session, &Session::stopped, this, &MapView::dropStaleMap);
    connect(&workspace.selection, &Selection::rowsChanged, this, &MapView::showSamples);
    connect(&workspace.selection, &Selection::currentChanged, this,
            [this] { plot_->setCurrent(workspace_.selection.current()); });
}

void MapView::fillChoices() {
    plot_->setMap(nullptr);
    description_->setText("Drawing the map…");
    const int previousSpace = space_->currentData().toInt();
    space_->clear();
    contours_->clear();
    if (!workspace_.session.analysis()) return;
    const Study& study = *workspace_.session.analysis()->study;
    const std::vector<MapSpace> spaces = mapSpacesOf(study);
    for (const MapSpace space : spaces) space_->addItem(titleOf(space), static_cast<int>(space));
    space_->setCurrentIndex(std::max(0, space_->findData(previousSpace)));
    contours_->addItems({"Contours of all classes", "No contours"});
    for (const std::string& name : study.classes) contours_->addItem("Contours of " + text(name));
    space_->setVisible(spaces.size() > 1);
    samples_->setChecked(true);
    for (QWidget* control : std::initializer_list<QWidget*>{contours_, regions_, samples_}) {
        control->setVisible(spaces.front() != MapSpace::Pca);
    }
}

void MapView::chooseSpace(MapSpace space) {
    space_->setCurrentIndex(space_->findData(static_cast<int>(space)));
    requestMap();
}

void MapView::showEvent(QShowEvent* /*event*/) {
    showSamples();
    dropStaleMap();
    if (!plot_->map()) requestMap();
}

void MapView::requestMap() {
    Session& session = workspace_.session;
    if (!isVisible() || !session.analysis()) return;
    if (!plot_->map()) description_->setText("Drawing the map…");
    const auto space = static_cast<MapSpace>(space_->currentData().toInt());
    session.schedule(session.lane(ViewLane::Map), [this, space, analysis = session.analysis(), previous = plot_->map()](
                                                      const Job& job, const JobLane::Post&) {
        return [this, map = std::make_shared<const StudyMap>(buildMap(analysis, space, job, previous.get()))] {
            receive(map);
        };
    });
}

void MapView::receive(const std::shared_ptr<const StudyMap>& map) {
    plot_->setMap(map);
    description_->setText(text(map->description) + (map->field
                                                        ? " Hover to see the beliefs there."
                                                        : " Hover over a sample to see it; click to select it."));
}

void MapView::dropStaleMap() {
    if (plot_->map() && plot_->map()->analysis == workspace_.session.analysis()) return;
    plot_->setMap(nullptr);
    description_->setText("The map was stopped. Open this tab again to draw it.");
}

void MapView::applyLayers() {
    const int item = contours_->currentIndex();
    plot_->setLayers({.regions = regions_->isChecked(),
                      .contours = item != NoContours,
                      .samples = samples_->isChecked(),
                      .contourClass = item >= FirstClass ? std::optional(item - FirstClass) : std::nullopt});
}

void MapView::showSamples() {
    if (!isVisible()) return;
    plot_->setSamples(workspace_.selection.filtered().rows, workspace_.session.rejectPoint());
    plot_->setCurrent(workspace_.selection.current());
}

}  // namespace beliefscope::ui
