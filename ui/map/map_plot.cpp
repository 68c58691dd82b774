#include "ui/map/map_plot.h"

#include "ui/map/annotations.h"
#include "ui/map/field_painting.h"
#include "ui/state/pictures.h"
#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

constexpr double kReach = 6;
/// With fewer, a name could hide most of its class.
constexpr std::size_t kLeastSamplesUnderNames = 300;
constexpr double kLeastMagnificationForThumbnails = 1.8;
/// Except on a map of neighbours, more thumbnails would hide the regions.
constexpr std::size_t kMostSamplesWithThumbnails = 300;
constexpr std::size_t kFewSamples = 24;

double cellWidth(const Field& field) {
    return field.grid.bounds.width() / field.grid.side;
}

}  // namespace

MapPlot::MapPlot(const QString& name, Background& background) : feed_(background, this) {
    setObjectName(name);
    setAccessibleName("Map");
    addPainting("main", axisRect(), [this](QPainter& painter) { paintMap(painter); });
    addOverlay([this](QPainter& painter) { paintSelection(painter); });
    connect(this, &PlanePlot::viewChanged, this, &MapPlot::followView);
    connect(this, &PlanePlot::viewChanged, this, &MapPlot::requestField);
    connect(&feed_, &FieldFeed::arrived, this, &MapPlot::receive);
}

void MapPlot::adopt(std::shared_ptr<const StudyMap> map) {
    map_ = std::move(map);
    xAxis->setLabel(text(map_->layout->axisNames.first));
    yAxis->setLabel(text(map_->layout->axisNames.second));
    setAxesShown(map_->layout->choice.space != MapSpace::Neighbours);
    colours_ = MapColours(*map_->layout);
    names_ = classNamesOn(*map_->layout);
    followView();
    replot(rpQueuedReplot);
}

void MapPlot::followView() {
    if (!map_ || !map_->analysis || !map_->layout->isByGroup()) return;
    const LevelInView seen = levelInView(*map_, view());
    names_.clear();
    for (std::size_t part = 0; part < seen.middles.size(); ++part) {
        if (const auto& middle = seen.middles[part])
            names_.push_back({text(seen.level.names[part]), seen.level.nodes[part], *middle});
    }
    if (colours_.level() == seen.level) return;
    colours_ = MapColours(seen.level);
    emit levelChanged();
}

void MapPlot::setMap(std::shared_ptr<const StudyMap> map) {
    isLive_ = false;
    adopt(std::move(map));
    requestField();
}

void MapPlot::setMap(std::shared_ptr<const StudyMap> map, const std::shared_ptr<const Field>& field) {
    isLive_ = true;
    feed_.cancel();
    adopt(std::move(map));
    receive(map_, field);
}

void MapPlot::hideField() {
    feed_.cancel();
    newest_ = {};
    sharper_ = nullptr;
    replot(rpQueuedReplot);
}

void MapPlot::clear() {
    map_ = nullptr;
    thumbnails_.clear();
    hideField();
}

void MapPlot::requestField() {
    if (map_ && map_->analysis && !isLive_) feed_.request({map_, view(), hasContours_});
}

void MapPlot::receive(const std::shared_ptr<const StudyMap>& map, const std::shared_ptr<const Field>& field) {
    const auto& before = sharper_ ? sharper_ : newest_.field;
    const bool isCoarse = field->grid.side < fieldSides(*map).back();
    sharper_ = map == newest_.map && isCoarse && cellWidth(*before) < cellWidth(*field) ? before : nullptr;
    newest_ = {map, field};
    replot(rpQueuedReplot);
}

void MapPlot::setContours(bool areShown) {
    if (std::exchange(hasContours_, areShown) == areShown) return;
    if (areShown) requestField();
    replot(rpQueuedReplot);
}

void MapPlot::setSamples(SampleMarks marks) {
    marks_ = std::move(marks);
    if (marks_.style == SampleStyle::Hidden) marks_.shown = marks_.faint = {};
    replot(rpQueuedReplot);
}

void MapPlot::usePictures(Pictures& pictures) {
    pictures_ = &pictures;
    connect(&pictures, &Pictures::arrived, this, [this] {
        if (!thumbnails_.empty() && isVisible()) replot(rpQueuedReplot);
    });
}

void MapPlot::setSelection(std::optional<std::size_t> current, Rows selected) {
    current_ = current;
    selected_ = selected.size() <= kMostRings ? std::move(selected) : Rows();
    updateOverlay();
}

void MapPlot::addOverlay(std::function<void(QPainter&)> painting) {
    addPainting("overlay", axisRect(), std::move(painting));
}

void MapPlot::updateOverlay() {
    if (isVisible()) layer("overlay")->replot();  // before it is first shown, the layer has no buffer
}

std::optional<std::size_t> MapPlot::nearestSample(QPointF pixel) const {
    const MapFrame visible = frame();
    std::optional<std::size_t> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (const std::size_t row : marks_.shown) {
        if (!map_ || !map_->layout->has(row)) continue;  // the map may lag behind a study that is filling
        const QPointF offset = visible.pixelOf(*map_->layout, row) - pixel;
        if (QPointF::dotProduct(offset, offset) >= least) continue;
        least = QPointF::dotProduct(offset, offset);
        nearest = row;
    }
    return nearest;
}

std::optional<std::size_t> MapPlot::sampleAt(QPointF pixel) const {
    for (const auto& [row, area] : thumbnails_) {
        if (area.contains(pixel)) return row;
    }
    const auto row = nearestSample(pixel);
    return row && QLineF(pixel, frame().pixelOf(*map_->layout, *row)).length() < kReach ? row : std::nullopt;
}

void MapPlot::paintMap(QPainter& painter) {
    if (!newest_.field) painter.fillRect(axisRect()->rect(), theme().window);
    if (newest_.field) paintField(painter, frame(), *newest_.map, *newest_.field, colours_);
    if (sharper_) paintField(painter, frame(), *newest_.map, *sharper_, colours_);
    if (moreMarks_) moreMarks_(painter);
    if (!map_) return;
    const MapLayout& layout = *map_->layout;
    paintSamples(painter, frame(), *map_, marks_, colours_);
    if (newest_.field && hasContours_) paintContours(painter, frame(), layout, sharper_ ? *sharper_ : *newest_.field);
    paintPrototypes(painter, frame(), *map_);
    paintCorners(painter, frame(), layout);
    if (pictures_ != nullptr) paintPicturesAndNames(painter);
}

void MapPlot::paintPicturesAndNames(QPainter& painter) {
    const MapLayout& layout = *map_->layout;
    const bool isOfPictures =
        layout.choice.space == MapSpace::Neighbours && layout.study->image(layout.rows.front()).exists();
    const bool hasThumbnails =
        isOfPictures || (magnification() >= kLeastMagnificationForThumbnails &&
                         countInView(kMostSamplesWithThumbnails + 1) <= kMostSamplesWithThumbnails);
    const bool hasNames =
        isOfPictures || colours_.level() || marks_.shown.empty() ||
        (!hasThumbnails && std::min(marks_.shown.size(), layout.rows.size()) >= kLeastSamplesUnderNames);
    // The name of a class with few samples goes beside them, and any other takes the place of some.
    const bool areFew = countInView(kFewSamples + 1) <= kFewSamples;
    LabelSpace space(frame().area);
    std::vector<RegionName> names;
    if (hasNames && !areFew) names = placeNames(frame(), names_, space);
    thumbnails_ = hasThumbnails ? placeThumbnails(frame(), layout, marks_.shown, space) : ThumbnailPlaces();
    if (hasNames && areFew) names = placeNames(frame(), names_, space);
    for (const auto& [row, area] : thumbnails_)
        paintThumbnail(painter, area, row, markersOf(*map_, colours_, row, marks_.style), *pictures_);
    paintNames(painter, names);
}

std::size_t MapPlot::countInView(std::size_t most) const {
    const Bounds bounds = view();
    std::size_t found = 0;
    for (auto row = marks_.shown.begin(); row != marks_.shown.end() && found < most; ++row)
        found += map_->layout->has(*row) && bounds.contains(pointOf(map_->layout->positions, *row)) ? 1 : 0;
    return found;
}

void MapPlot::paintSelection(QPainter& painter) const {
    if (!map_) return;
    const MapLayout& layout = *map_->layout;
    for (const std::size_t row : selected_) {
        if (row != current_ && layout.has(row)) paintRing(painter, frame(), frame().pixelOf(layout, row), 5);
    }
    if (!current_ || !layout.has(*current_)) return;
    const auto own = std::ranges::find(thumbnails_, *current_, &std::pair<std::size_t, QRectF>::first);
    if (own == thumbnails_.end()) return paintRing(painter, frame(), frame().pixelOf(layout, *current_), 8);
    paintRing(painter, frame(), own->second.center(), 0.75 * own->second.width());
}

}  // namespace beliefscope::ui
