#include "core/teach/point_set.h"

#include <cmath>

#include "core/base/rows.h"

namespace beliefscope {

void PointSet::add(Point point, int label) {
    if (size() >= kMostPlaygroundPoints) return;
    training.points.appendRow(asRow(point).row(0));
    training.labels.push_back(label);
    test = {};
}

void PointSet::move(std::size_t row, Point to) {
    setPoint(training.points, row, to);
    test = {};
}

void PointSet::erase(const Bounds& brush) {
    Rows kept = rowRange(0, size());
    std::erase_if(kept, [&](std::size_t row) {
        const Point point = pointOf(training.points, row);
        return std::hypot((point.x - brush.centre().x) / brush.width(),
                          (point.y - brush.centre().y) / brush.height()) <= 0.5;
    });
    if (kept.size() == size()) return;
    training = {training.points.select(kept), select(training.labels, kept)};
    test = {};
}

}  // namespace beliefscope
