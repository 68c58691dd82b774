#include "core/study_map/field.h"

#include <array>
#include <mutex>
#include <utility>

#include "core/base/parallel.h"

namespace beliefscope {
namespace {

using Kind = MapLayer::Kind;

/// Numbers the decided sets, for many threads.
class RegionIndex {
public:
    explicit RegionIndex(std::vector<ClassSet>& regions) : regions_(regions) {}

    void number(const Decisions& decisions, std::span<const std::size_t> cells, std::vector<int>& regionOfCell) {
        for (std::size_t i = 0; i < decisions.size(); ++i) {
            const bool isAsBefore = i > 0 && std::ranges::equal(decisions.set(i), decisions.set(i - 1));
            regionOfCell[cells[i]] = isAsBefore ? regionOfCell[cells[i - 1]] : indexOf(ClassSet(decisions.set(i)));
        }
    }

private:
    int indexOf(const ClassSet& set) {
        const std::scoped_lock lock(mutex_);
        const auto [entry, isNew] = indices_.try_emplace(set, static_cast<int>(regions_.size()));
        if (isNew) regions_.push_back(set);
        return entry->second;
    }

    std::vector<ClassSet>& regions_;
    std::map<ClassSet, int> indices_;
    std::mutex mutex_;
};

/// Multiplications, roughly. Ranking the classes and deciding is some eighty for each.
double costOfCell(const StudyMap& map) {
    return static_cast<double>(map.layout->plane.cost()) + map.analysis->run->fitted->cost() +
           (map.scorer ? map.scorer->cost() : 0) + 80.0 * map.analysis->study->classCount();
}

/// Those whose possibility is outlined over the decided sets.
std::vector<int> outlinedClasses(const StudyMap& map) {
    const int classCount = map.analysis->study->classCount();
    if (map.layer.kind != Kind::Decided) return {};
    if (!map.layout->choice.classes.empty() || classCount > kMostClassesOnMap) return map.layout->choice.classes;
    return ClassSet::all(classCount).toVector();
}

std::vector<Contour> contoursToTrace(const StudyMap& map, const std::vector<int>& outlined) {
    std::vector<Contour> contours;
    for (const int k : outlined) contours.insert(contours.end(), {{k, 0.6}, {k, 0.8}});
    if (map.layer.kind == Kind::Decided) return contours;
    const bool isOfClass = map.layer.kind == Kind::Possibility || map.layer.kind == Kind::Logit;
    for (const double level : roundLevels(map.low, map.high))
        contours.push_back({isOfClass ? std::optional(map.layer.classes.classes().front()) : std::nullopt, level});
    return contours;
}

/// A square of cells, by the cells at its corners.
struct CellBlock {
    static constexpr std::size_t kSpan = 3;

    std::size_t left;
    std::size_t right;
    std::size_t bottom;  ///< the first cell of its lowest row
    std::size_t top;

    std::array<std::size_t, 4> corners() const { return {bottom + left, bottom + right, top + left, top + right}; }
};

class FieldMaker {
public:
    FieldMaker(const StudyMap& map, const Grid& grid, bool withContours)
        : map_(map),
          field_{.grid = grid, .regionOfCell = std::vector<int>(grid.cellCount())},
          outlined_(withContours ? outlinedClasses(map) : std::vector<int>()),
          possibility_(outlined_.size(), grid.cellCount()) {
        if (map.layer.kind != Kind::Decided) field_.values.resize(grid.cellCount());
        if (map.layout->coverage) field_.coverage.resize(grid.cellCount());
        if (withContours) field_.contours = contoursToTrace(map, outlined_);
        for (std::size_t cell = 0; cell < field_.coverage.size(); ++cell)
            field_.coverage[cell] = map.layout->coverage->at(grid.centreOf(cell));
    }

    Field exact(const Job& job) && {
        judge(rowRange(0, field_.grid.cellCount()), job);
        return finish(job);
    }

    Field sketch(const Job& job) && {
        const auto side = static_cast<std::size_t>(field_.grid.side);
        Rows lines;
        for (std::size_t line = 0; line + 1 < side; line += CellBlock::kSpan) lines.push_back(line);
        lines.push_back(side - 1);
        Rows cells;
        for (const std::size_t row : lines) {
            for (const std::size_t column : lines) cells.push_back(row * side + column);
        }
        judge(cells, job);

        std::vector<char> isWanted(field_.grid.cellCount());
        for (std::size_t i = 0; i < side; ++i) isWanted[i * side + side - 1] = isWanted[(side - 1) * side + i] = 1;
        for (std::size_t row = 1; row < lines.size(); ++row) {
            for (std::size_t column = 1; column < lines.size(); ++column)
                fillOrMark({lines[column - 1], lines[column], lines[row - 1] * side, lines[row] * side}, isWanted);
        }
        for (const std::size_t judged : std::exchange(cells, {})) isWanted[judged] = 0;
        for (std::size_t cell = 0; cell < isWanted.size(); ++cell) {
            if (isWanted[cell] != 0) cells.push_back(cell);
        }
        judge(cells, job);
        return finish(job);
    }

private:
    void judge(const Rows& cells, const Job& job) {
        // Small enough to stay in the cache, and for a stop to be noticed soon.
        const double work = map_.layout->plane.isAccelerated() ? 4e8 : 2e8;
        const auto cellsAtOnce = static_cast<std::size_t>(std::clamp(work / costOfCell(map_), 16.0, 480.0));
        parallelFor(cells.size(), cellsAtOnce, job, "Shading the map",
                    [&](std::size_t begin, std::size_t end) { fill(std::span(cells).subspan(begin, end - begin)); });
    }

    void fill(std::span<const std::size_t> cells) {
        Matrix<float> centres(cells.size(), 2);
        for (std::size_t i = 0; i < cells.size(); ++i) setPoint(centres, i, field_.grid.centreOf(cells[i]));
        const JudgedPoints judged = judgePoints(map_, std::move(centres));
        regions_.number(judged.decisions, cells, field_.regionOfCell);
        const std::vector<float> values = layerValues(map_, judged);
        for (std::size_t i = 0; i < values.size(); ++i) field_.values[cells[i]] = values[i];
        for (std::size_t index = 0; index < outlined_.size(); ++index) {
            for (std::size_t i = 0; i < cells.size(); ++i)
                possibility_(index, cells[i]) =
                    static_cast<float>(judged.assessment.beliefs.plausibility(i, outlined_[index]));
        }
    }

    bool isPlain(const CellBlock& block) const {
        const auto [a, b, c, d] = block.corners();
        const std::vector<int>& regions = field_.regionOfCell;
        if (regions[a] != regions[b] || regions[a] != regions[c] || regions[a] != regions[d]) return false;
        const auto rangeOf = [corners = block.corners()](std::span<const float> values) {
            return std::minmax({values[corners[0]], values[corners[1]], values[corners[2]], values[corners[3]]});
        };
        for (std::size_t index = 0; index < field_.contours.size(); ++index) {
            const auto [low, high] = rangeOf(valuesOfContour(index));
            if (low < field_.contours[index].level && field_.contours[index].level <= high) return false;
        }
        if (field_.values.empty()) return true;
        const auto [low, high] = rangeOf(field_.values);
        return high - low <= (map_.high - map_.low) / 16;
    }

    /// Fills a plain block from its corners, all but its top row and its right column, which belong to its neighbours.
    /// It marks all the cells of any other block as wanted.
    void fillOrMark(const CellBlock& block, std::vector<char>& isWanted) {
        const std::size_t side = field_.grid.side;
        const auto [a, b, c, d] = block.corners();
        if (!isPlain(block)) {
            for (std::size_t first = a; first <= c; first += side) std::fill_n(&isWanted[first], b - a + 1, 1);
            return;
        }
        for (std::size_t first = a; first < c; first += side) {
            for (std::size_t cell = first; cell < first + b - a; ++cell) {
                field_.regionOfCell[cell] = field_.regionOfCell[a];
                // Away from a contour, only the side of it matters.
                for (std::size_t index = 0; index < outlined_.size(); ++index)
                    possibility_(index, cell) = possibility_(index, a);
                if (field_.values.empty()) continue;
                const float up = static_cast<float>(first - a) / static_cast<float>(c - a);
                std::vector<float>& values = field_.values;
                values[cell] = std::lerp(std::lerp(values[a], values[c], up), std::lerp(values[b], values[d], up),
                                         static_cast<float>(cell - first) / static_cast<float>(b - a));
            }
        }
    }

    /// The contours of the classes' possibilities come in pairs.
    std::span<const float> valuesOfContour(std::size_t index) const {
        return field_.values.empty() ? possibility_.row(index / 2) : field_.values;
    }

    Field finish(const Job& job) {
        parallelFor(field_.contours.size(), 1, job, [this](std::size_t index, std::size_t /*end*/) {
            Contour& contour = field_.contours[index];
            contour.lines = traceContours(field_.grid, valuesOfContour(index), contour.level);
        });
        return std::move(field_);
    }

    const StudyMap& map_;
    Field field_;
    RegionIndex regions_{field_.regions};
    std::vector<int> outlined_;
    Matrix<float> possibility_;
};

}  // namespace

Field computeField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job) {
    return FieldMaker(map, grid, withContours).exact(job);
}

Field sketchField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job) {
    return FieldMaker(map, grid, withContours).sketch(job);
}

std::vector<int> fieldSides(const StudyMap& map) {
    constexpr double kCoarseWork = 1.2e8;
    constexpr double kFinestWork = 1e11;
    const auto sideFor = [cost = costOfCell(map)](double work, double least, double most) {
        return static_cast<int>(std::clamp(std::sqrt(work / cost), least, most));
    };
    const int finest = sideFor(kFinestWork, 96, 640);
    std::vector<int> sides{sideFor(kCoarseWork, 8, 96)};
    while (sides.back() * 4 < finest) sides.push_back(sides.back() * 3);
    if (sides.back() < finest) sides.push_back(finest);
    return sides;
}

}  // namespace beliefscope
