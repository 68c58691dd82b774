#include "core/study_map/field.h"

#include <mutex>

#include "core/base/parallel.h"

namespace beliefscope {
namespace {

using Kind = MapLayer::Kind;

/// Numbers the decided sets, for many threads.
class RegionIndex {
public:
    explicit RegionIndex(std::vector<ClassSet>& regions) : regions_(regions) {}

    void number(const Decisions& decisions, std::span<int> regionOfCell) {
        for (std::size_t i = 0; i < decisions.size(); ++i) {
            const bool isAsBefore = i > 0 && std::ranges::equal(decisions.set(i), decisions.set(i - 1));
            regionOfCell[i] = isAsBefore ? regionOfCell[i - 1] : indexOf(ClassSet(decisions.set(i)));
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
    }

    Field make(const Job& job) && {
        // Small enough to stay in the cache, and for a stop to be noticed soon.
        const double work = map_.layout->plane.isAccelerated() ? 2e8 : 2e7;
        const auto cellsAtOnce = static_cast<std::size_t>(std::clamp(work / costOfCell(map_), 16.0, 512.0));
        parallelFor(field_.grid.cellCount(), cellsAtOnce, job, [this](auto begin, auto end) { fill(begin, end); });
        parallelFor(field_.contours.size(), 1, job, [this](auto index, auto) { trace(field_.contours[index]); });
        return std::move(field_);
    }

private:
    void fill(std::size_t begin, std::size_t end) {
        const JudgedPoints judged = judgePoints(map_, field_.grid.centres(begin, end));
        regions_.number(judged.decisions, std::span(field_.regionOfCell).subspan(begin));
        if (!field_.values.empty()) std::ranges::copy(layerValues(map_, judged), &field_.values[begin]);
        for (std::size_t index = 0; index < outlined_.size(); ++index) {
            for (std::size_t cell = begin; cell < end; ++cell)
                possibility_(index, cell) =
                    static_cast<float>(judged.assessment.beliefs.plausibility(cell - begin, outlined_[index]));
        }
        if (const auto& coverage = map_.layout->coverage) {
            for (std::size_t cell = begin; cell < end; ++cell)
                field_.coverage[cell] = coverage->at(field_.grid.centreOf(cell));
        }
    }

    void trace(Contour& contour) const {
        std::span<const float> values = field_.values;
        if (values.empty())
            values = possibility_.row(std::ranges::find(outlined_, contour.classIndex) - outlined_.begin());
        contour.lines = traceContours(field_.grid, values, contour.level);
    }

    const StudyMap& map_;
    Field field_;
    RegionIndex regions_{field_.regions};
    std::vector<int> outlined_;
    Matrix<float> possibility_;
};

}  // namespace

Field computeField(const StudyMap& map, const Grid& grid, bool withContours, const Job& job) {
    return FieldMaker(map, grid, withContours).make(job);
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
