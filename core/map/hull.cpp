#include "core/map/hull.h"

#include <utility>

namespace beliefscope {

std::vector<Point> convexHull(std::vector<Point> points) {
    std::ranges::sort(points, {}, [](const Point& point) { return std::pair(point.x, point.y); });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) return points;
    const auto turnsLeft = [](Point a, Point b, Point c) {
        return (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    };
    std::vector<Point> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t first = hull.size();
        for (const Point& point : points) {
            while (hull.size() >= first + 2 && !turnsLeft(hull[hull.size() - 2], hull.back(), point)) hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull;
}

}  // namespace beliefscope
