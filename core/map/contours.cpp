#include "core/map/contours.h"

#include <array>
#include <cmath>
#include <map>
#include <set>
#include <string_view>

#include "core/base/rows.h"

namespace beliefscope {
namespace {

/// The segment between the centres of two neighbouring cells, lower index first. A contour's points lie on these.
using Edge = std::pair<std::size_t, std::size_t>;

class Tracer {
public:
    Tracer(const Grid& grid, std::span<const float> values, double level)
        : grid_(grid), values_(values), level_(level) {
        const auto side = static_cast<std::size_t>(grid.side);
        // The least float at or above the level, so that these loops can use vector instructions.
        const auto rounded = static_cast<float>(level);
        const float least = rounded < level ? std::nextafter(rounded, INFINITY) : rounded;
        std::vector<char> isCrossed(side - 1);
        for (std::size_t first = 0; first + side < values.size(); first += side) {
            const float* lower = &values[first];
            const float* upper = lower + side;
            char* crossed = isCrossed.data();
            for (std::size_t x = 0; x + 1 < side; ++x) {
                const int above = (lower[x] >= least ? 1 : 0) + (lower[x + 1] >= least ? 1 : 0) +
                                  (upper[x] >= least ? 1 : 0) + (upper[x + 1] >= least ? 1 : 0);
                crossed[x] = static_cast<char>((above & 3) != 0);
            }
            const std::string_view marks(crossed, side - 1);
            for (std::size_t x = marks.find(1); x != std::string_view::npos; x = marks.find(1, x + 1))
                crossSquare({first + x, first + x + 1, first + x + side + 1, first + x + side});
        }
    }

    std::vector<Polyline> lines() {
        std::set<Edge> openStarts;
        for (const auto& step : next_) openStarts.insert(step.first);
        for (const auto& step : next_) openStarts.erase(step.second);
        auto result = collect<Polyline>(openStarts, [&](const Edge& start) { return follow(start); });
        while (!next_.empty()) result.push_back(follow(next_.begin()->first));
        return result;
    }

private:
    bool isAbove(std::size_t cell) const { return values_[cell] >= level_; }

    /// Walks round the square, and joins each edge where the value falls below the level to one where it rises again.
    /// Every segment then has the high values on the same side, so those of neighbouring squares meet head to tail.
    void crossSquare(const std::array<std::size_t, 4>& corners) {
        const auto corner = [&](int i) { return corners[i % 4]; };
        const auto edge = [&](int i) { return Edge(std::minmax(corner(i), corner(i + 1))); };
        for (int fall = 0; fall < 4; ++fall) {
            if (!isAbove(corner(fall)) || isAbove(corner(fall + 1))) continue;
            // A saddle has two rises. The value at the centre of the square decides which one belongs to this line.
            double middle = 0;
            for (const std::size_t cell : corners) middle += values_[cell] / 4.0;
            const int direction = middle >= level_ ? 1 : 3;
            int rise = fall + direction;
            while (isAbove(corner(rise)) || !isAbove(corner(rise + 1))) rise += direction;
            next_[edge(fall)] = edge(rise);
        }
    }

    Point crossing(const Edge& edge) const {
        const double share = (level_ - values_[edge.first]) / (values_[edge.second] - values_[edge.first]);
        const Point from = grid_.centreOf(edge.first);
        const Point to = grid_.centreOf(edge.second);
        return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
    }

    Polyline follow(Edge edge) {
        Polyline line{crossing(edge)};
        while (auto step = next_.extract(edge)) {
            edge = step.mapped();
            line.push_back(crossing(edge));
        }
        return line;
    }

    const Grid& grid_;
    std::span<const float> values_;
    double level_;
    std::map<Edge, Edge> next_;
};

}  // namespace

std::vector<Polyline> traceContours(const Grid& grid, std::span<const float> values, double level) {
    return Tracer(grid, values, level).lines();
}

std::vector<double> roundLevels(double low, double high) {
    if (!(high > low)) return {};
    const double rough = (high - low) / 6;
    const double decade = std::pow(10, std::floor(std::log10(rough)));
    const double step = decade * (rough <= 2 * decade ? 2 : rough <= 5 * decade ? 5 : 10);
    std::vector<double> levels;
    for (auto multiple = std::llround(std::floor(low / step)) + 1;; ++multiple) {
        const double level = static_cast<double>(multiple) * step;
        if (!(level < high - step / 1000)) return levels;
        levels.push_back(level);
    }
}

}  // namespace beliefscope
