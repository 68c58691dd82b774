#include "ui/teach/spaces_figure.h"

#include "ui/map/annotations.h"
#include "ui/map/map_key.h"
#include "ui/plots/marker_stamp.h"
#include "ui/style/words.h"

namespace beliefscope::ui {

SpacesFigure::SpacesFigure(Playground& playground, Background& background)
    : MapFigure({"inputSpace", "featureSpace"}, background), playground_(playground) {
    setTitles("Input space", "Feature space");
    plot(0).setAccessibleName("Input space");
    plot(1).setAccessibleName("Feature space");
    // The points are drawn as they are now, which may be ahead of the snapshot.
    plot(0).addMarks([this](QPainter& painter) { paintPoints(painter); });
    for (std::size_t space = 0; space < 2; ++space) {
        plot(space).addOverlay([this, space](QPainter& painter) { paintProbe(painter, space); });
        connect(&plot(space), &PlanePlot::viewChanged, this, [this, space] { reportView(space); });
    }
    connect(&playground, &Playground::pointsReplaced, this, &SpacesFigure::followPoints);
    connect(&playground, &Playground::pointsEdited, this, [this] { plot(0).replot(QCustomPlot::rpQueuedReplot); });
    connect(&playground, &Playground::staged, this, &SpacesFigure::followScene);
    connect(&playground, &Playground::snapshotChanged, this, &SpacesFigure::followSnapshot);
    connect(&playground, &Playground::workingChanged, this, &SpacesFigure::followProbe);
}

void SpacesFigure::resetViews() {
    for (std::size_t space = 0; space < 2; ++space) {
        plot(space).frameView();
        reportView(space);
    }
}

/// The features spread as the network learns, and their view follows them until the user moves it.
void SpacesFigure::reportView(std::size_t space) {
    const bool isFixed = space == 0 || plot(space).isMoved();
    playground_.setView(space, isFixed ? std::optional(plot(space).view()) : std::nullopt);
}

void SpacesFigure::followPoints() {
    const PointSet& points = playground_.points();
    for (MapPlot* space : plots()) space->clear();
    plot(0).xAxis->setLabel(text(points.axisNames.first));
    plot(0).yAxis->setLabel(text(points.axisNames.second));
    plot(0).setHome(points.view, !points.hasUnits);
    resetViews();
}

void SpacesFigure::followScene(const MapScene& scene) {
    showsPoints_ = scene.samples != SampleStyle::Hidden;
    plot(0).frameView(scene.zoom, scene.centre);
}

void SpacesFigure::followSnapshot() {
    const Snapshot& snapshot = playground_.snapshot();
    showKey();
    if (!snapshot.maps[0]) {
        for (MapPlot* space : plots()) space->clear();
        return;
    }
    const bool isIgnorance = snapshot.maps[1]->layout->choice.space == MapSpace::Input;
    setTitles("Input space", isIgnorance ? "Ignorance: the mass on Ω, in grey" : "Feature space");
    const Rows training = snapshot.maps[1]->analysis->study->reference()->rows();
    plot(1).setSamples({.shown = training, .style = showsPoints_ ? SampleStyle::TrueClass : SampleStyle::Hidden});
    for (std::size_t space = 0; space < 2; ++space) {
        plot(space).setContours(playground_.request().withContours);
        if (const auto& field = snapshot.fields.at(space)) {
            plot(space).setMap(snapshot.maps.at(space), field);
        } else {
            plot(space).setMap(snapshot.maps.at(space));
        }
    }
    plot(1).setHome(snapshot.maps[1]->layout->view, isIgnorance && !playground_.points().hasUnits);
}

void SpacesFigure::showKey() {
    const auto& map = playground_.snapshot().maps[0];
    if (!map) return setKey(keyOfClasses(playground_.points().classes));
    setKey(keyOf(*map, {}, playground_.request().withContours, map->analysis->method().kind == MethodKind::Belief));
}

void SpacesFigure::followProbe() {
    for (MapPlot* space : plots()) space->updateOverlay();
}

void SpacesFigure::paintPoints(QPainter& painter) const {
    const LabelledPoints& training = playground_.points().training;
    const MapFrame frame = plot(0).frame();
    MarkerStamp stamps(painter, markerRadius(frame, training.labels.size()));
    for (const std::size_t row : shuffled(rowRange(0, showsPoints_ ? training.labels.size() : 0), 0)) {
        const QPointF pixel = frame.pixelOf(pointOf(training.points, row));
        if (QRectF(frame.area).contains(pixel)) stamps.stamp(pixel, training.labels[row], false);
    }
}

void SpacesFigure::paintProbe(QPainter& painter, std::size_t space) const {
    const std::optional<WorkedExample>& working = playground_.working();
    if (!working || !showsProbe_) return;
    const MapFrame frame = plot(space).frame();
    paintRing(painter, frame, frame.pixelOf(space == 0 ? working->point : working->features), 9);
}

}  // namespace beliefscope::ui
