#include "ui/label/feature_map.h"

#include <QMouseEvent>

#include "core/study_map/neighbour_plane.h"
#include "ui/plots/marker_stamp.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

FeatureMap::FeatureMap(Workspace& workspace) : workspace_(workspace) {
    named(this, "featureMap", "Map of the features");
    setHelp(this, "Samples that look alike lie together. Draw around some to see them, and label them at once.");
    setCursor(Qt::CrossCursor);
    setMinimumHeight(150);
    workspace.background.watch(lane_);
    connect(&workspace.session, &Session::studyReplaced, this, [this] {
        lane_.cancel();
        rows_.clear();
        asked_ = {};
    });
    connect(&workspace.session, &Session::analysisChanged, this, &FeatureMap::request);
    connect(&workspace.selection, &Selection::currentChanged, this, qOverload<>(&QWidget::update));
}

void FeatureMap::request() {
    update();
    const auto& study = workspace_.session.study();
    if (!isVisible() || !study || !study->hasOutputs() || study->data().size() < 3) return;
    if (const std::pair state(study->size(), study->isComplete); std::exchange(asked_, state) == state) return;
    lane_.follow([this, study](const Job& job, const JobLane::Post&) {
        // While the network runs, a small map takes little time from it.
        const Rows rows = subsample(study->isComplete ? 5000 : 300, study->wholeData());
        return [this, rows, positions = NeighbourPlane(*study, rows, job).place(study->outputs(), rows)] {
            rows_ = rows;
            positions_ = positions;
            bounds_ = boundsOf(positions_, 0).scaled(1.1);
            update();
        };
    });
}

QPointF FeatureMap::pixelOf(std::size_t place) const {
    return {width() * (positions_(place, 0) - bounds_.low.x) / bounds_.width(),
            height() * (bounds_.high.y - positions_(place, 1)) / bounds_.height()};
}

void FeatureMap::paintSamples(QPainter& painter, const Study& study) const {
    const double side = rows_.size() > 3000 ? 1.5 : 2.5;
    for (std::size_t place = 0; place < rows_.size(); ++place) {
        const QColor colour =
            study.hasLogits() ? theme().tint(theme().classColour(study.topClass(rows_[place])), 0.55) : theme().muted;
        painter.fillRect(QRectF(pixelOf(place) - QPointF(side, side) / 2, QSizeF(side, side)), colour);
    }
    MarkerStamp marker(painter, rows_.size() > 3000 ? 2.6 : 4);
    for (std::size_t place = 0; place < rows_.size(); ++place) {
        if (const int label = study.labels.of(rows_[place]); label != kUnlabelled)
            marker.stamp(pixelOf(place), label, false);
    }
}

void FeatureMap::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    fillRounded(painter, rect(), theme().window, 6);
    if (rows_.empty())
        return paintText(painter, rect(), "The map appears as the features arrive.", fontOfSize(12), theme().muted,
                         Qt::AlignHCenter);
    paintSamples(painter, *workspace_.session.study());
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().text, 2));
    if (const auto place = workspace_.selection.placeIn(rows_)) painter.drawEllipse(pixelOf(*place), 7, 7);
    painter.setPen(QPen(theme().accent, 1.5, Qt::DashLine));
    painter.drawPolygon(lasso_);
}

void FeatureMap::mousePressEvent(QMouseEvent* event) {
    lasso_ = {event->position()};
}

void FeatureMap::mouseMoveEvent(QMouseEvent* event) {
    if (!lasso_.isEmpty()) lasso_ << event->position();
    update();
}

void FeatureMap::mouseReleaseEvent(QMouseEvent* event) {
    const QPolygonF lasso = std::exchange(lasso_, {});
    update();
    const bool isClick = lasso.boundingRect().width() + lasso.boundingRect().height() < 6;
    Rows caught;
    for (std::size_t place = 0; place < rows_.size(); ++place) {
        if (isClick ? QLineF(pixelOf(place), event->position()).length() < 6
                    : lasso.containsPoint(pixelOf(place), Qt::WindingFill))
            caught.push_back(rows_[place]);
    }
    if (!caught.empty()) emit picked(caught);
}

}  // namespace beliefscope::ui
