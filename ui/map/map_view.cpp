#include "ui/map/map_view.h"

#include "ui/map/map_key.h"
#include "ui/map/map_pointer.h"
#include "ui/style/class_colours.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

/// Samples that were added leave the plane as it is.
bool isSamePlane(const MapLayout& before, const MapLayout& after) {
    return before.choice == after.choice && canExtend(before, *after.study);
}

}  // namespace

MapView::MapView(Workspace& workspace)
    : workspace_(workspace),
      source_(workspace.session),
      controls_(new MapControls(workspace)),
      figure_(new MapFigure({"mapPlot", "comparedPlot"}, workspace.background)) {
    setRole(this, "pane");
    QVBoxLayout* layout = column(this, 0, 0);
    controls_->setContentsMargins(12, 8, 12, 0);
    layout->addWidget(controls_);
    layout->addLayout(filterSlot_);
    layout->addWidget(figure_, 1);
    connectPlots();

    connect(controls_, &MapControls::requestChanged, this, &MapView::requestMap);
    connect(controls_, &MapControls::lookChanged, this, &MapView::showLook);
    connect(controls_, &MapControls::resetWanted, this, [this] {
        scene_ = {};
        resetViews();
    });
    connect(&controls_->filterButton(), &QPushButton::toggled, this, [this](bool isOn) {
        if (filterSlot_->count() > 0) filterSlot_->itemAt(0)->widget()->setVisible(isOn);
    });
    connect(&figure_->plot(0), &MapPlot::levelChanged, this, &MapView::showLevel);
    connect(&source_, &MapSource::arrived, this, &MapView::receive);
    connect(&workspace.session, &Session::classesChanged, this, &MapView::followStudy);
    connect(&workspace.session, &Session::analysisChanged, this, &MapView::requestMap);
    connect(&workspace.session, &Session::stopped, this, &MapView::followStop);
    connect(&workspace.selection, &Selection::rowsChanged, this, &MapView::showLook);
    connect(&workspace.selection, &Selection::currentChanged, this, &MapView::showSelection);
}

void MapView::connectPlots() {
    QPushButton& lasso = controls_->lassoButton();
    for (std::size_t index = 0; index < 2; ++index) {
        MapPlot& plot = figure_->plot(index);
        plot.usePictures(workspace_.pictures);
        auto* pointer = new MapPointer(plot, workspace_);
        connect(&lasso, &QPushButton::toggled, pointer, &MapPointer::setLassoing);
        connect(pointer, &MapPointer::lassoed, &lasso, [&lasso] { lasso.setChecked(false); });
        connect(&plot, &PlanePlot::moved, &figure_->plot(1 - index), &PlanePlot::moveTo);
    }
}

void MapView::followStudy() {
    scene_ = {};
    for (MapPlot* plot : figure_->plots()) plot->clear();
    figure_->setKey({});
    if (canDraw()) controls_->fill();
}

bool MapView::canDraw() const {
    const auto& study = workspace_.session.study();
    return workspace_.session.analysis() || (study && study->needsLabels() && study->data().size() > 0);
}

void MapView::takeFilters(QWidget& filters) {
    filterSlot_->addWidget(&filters);
    filters.setVisible(controls_->filterButton().isChecked());
}

void MapView::hideEvent(QHideEvent* /*event*/) {
    keepColoursApart(ColourUser::Picture, {});
}

void MapView::showLevel() {
    if (!isVisible() || !figure_->plot(0).map()) return;
    keepColoursApart(ColourUser::Picture, figure_->plot(0).colours().named());
    figure_->setCaption(caption());
    emit workspace_.selection.subjectChanged();
}

void MapView::stage(const MapScene& scene) {
    controls_->stage(scene);
    scene_ = scene;
    resetViews();
    requestMap();
}

void MapView::hideSelection() {
    showsSelection_ = false;
    showSelection();
}

void MapView::showEvent(QShowEvent* /*event*/) {
    const auto& map = figure_->plot(0).map();
    if (map && map->analysis != workspace_.session.analysis()) {
        for (MapPlot* plot : figure_->plots()) plot->hideField();
    }
    showLevel();
    showLook();
    requestMap();
}

void MapView::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) showLook();
}

void MapView::requestMap() {
    if (!isVisible() || !canDraw()) return;
    if (!figure_->plot(0).map()) figure_->setCaption("Drawing the map…");
    request_ = controls_->request();
    source_.request(request_);
}

void MapView::resetViews() {
    for (MapPlot* plot : figure_->plots()) plot->frameView(scene_.zoom, scene_.centre);
}

void MapView::receive() {
    const auto& [map, compared] = source_.maps();
    const auto before = figure_->plot(0).map();
    const MapLayout& layout = *map->layout;
    figure_->setTitles(compared ? text(map->analysis->method().title) : "",
                       compared ? text(compared->analysis->method().title) : "");
    for (MapPlot* plot : figure_->plots()) {
        if (!before || before->layout->choice != layout.choice || (plot == &figure_->plot(1) && !compared))
            plot->clear();
        plot->setHome(layout.view, layout.choice.space == MapSpace::Input || layout.choice.space == MapSpace::Slice);
    }
    if (!before || !isSamePlane(*before->layout, layout)) resetViews();
    figure_->plot(0).setMap(map);
    if (compared) figure_->plot(1).setMap(compared);
    showLevel();
    showLook();
}

QString MapView::caption() const {
    const StudyMap& map = *source_.maps()[0];
    if (!map.analysis) return text(map.layout->description) + " Circle some with the lasso to label them at once.";
    const auto& level = figure_->plot(0).colours().level();
    std::vector sentences{map.layout->description, describeGroups(map),
                          describeAgreement(map, level ? &*level : nullptr), describePasses(map)};
    for (const auto& shown : source_.maps()) {
        if (shown && !map.layout->isExact() && !level) sentences.push_back(describeSetAgreement(*shown));
    }
    if (map.layout->choice.space != request_.choice.space)
        sentences.emplace_back(workspace_.session.isOpening() ? "A better map is learned once the run ends."
                                                              : "A better map is being learned.");
    std::erase(sentences, "");
    return texts(sentences).join(' ');
}

void MapView::followStop() {
    const Session& session = workspace_.session;
    if (!session.analysis() || !isVisible() || session.busyLane() != nullptr) return;
    const auto& [map, compared] = source_.maps();
    if (map && map->analysis == session.analysis()) {
        controls_->revertTo(*map, compared != nullptr);
        request_.choice = map->layout->choice;
        return figure_->setCaption(caption());
    }
    for (MapPlot* plot : figure_->plots()) plot->clear();
    figure_->setCaption("The map was stopped. Choose a kind of map to draw it.");
}

void MapView::showLook() {
    const auto& map = figure_->plot(0).map();
    if (!isVisible() || !map) return;
    if (!map->analysis) {
        figure_->setKey(keyOfClasses(map->layout->study->classes()));
        figure_->plot(0).setSamples({.shown = map->layout->study->wholeData()});
        return showSelection();
    }
    SampleMarks marks{.reject = workspace_.session.rejectPoint(), .style = controls_->sampleStyle()};
    const Study& study = *workspace_.session.study();
    std::vector<char> isShown(study.size());
    for (const std::size_t row : workspace_.selection.filtered().rows) isShown[row] = 1;
    marks.shown.reserve(workspace_.selection.filtered().rows.size());
    marks.faint.reserve(study.data().size());
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (isShown[row] != 0) marks.shown.push_back(row);
    }
    for (const std::size_t row : study.data().rows()) {
        if (isShown[row] == 0) marks.faint.push_back(row);
    }
    const auto plots = figure_->plots();
    const bool canAnswerSeveral = std::ranges::any_of(plots, [](const MapPlot* plot) {
        return plot->map() && plot->map()->analysis->method().kind == MethodKind::Belief;
    });
    figure_->setKey(keyOf(*map, marks, controls_->hasContours(), canAnswerSeveral));
    const auto give = [this](MapPlot& plot, SampleMarks own) {
        own.reject = plot.map()->analysis->rejectPoint(workspace_.session.rejectShare());
        plot.setSamples(std::move(own));
    };
    for (MapPlot* plot : plots) plot->setContours(controls_->hasContours());
    if (plots.back()->map()) give(*plots.back(), marks);
    give(*plots.front(), std::move(marks));
    showSelection();
}

void MapView::showSelection() {
    if (!isVisible()) return;
    const Selection& selection = workspace_.selection;
    for (MapPlot* plot : figure_->plots())
        plot->setSelection(showsSelection_ ? selection.current() : std::nullopt,
                           showsSelection_ ? selection.selected(MapPlot::kMostRings + 1) : Rows());
}

}  // namespace beliefscope::ui
