#include "core/study/study_map.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "core/base/parallel.h"
#include "core/map/pca.h"

namespace beliefscope {
namespace {

constexpr std::array kContourLevels{0.2, 0.4, 0.6, 0.8};
constexpr int kMostClassesOnExactMap = 100;

void placeSamples(StudyMap& map, const Job& job) {
    const Study& study = *map.analysis->study;
    const Outputs& outputs = study.outputs();
    if (map.space == MapSpace::Input) {
        map.positions = study.points;
        map.description = "Exact map: the network has judged every point of its input plane.";
    } else if (map.space == MapSpace::Feature) {
        map.positions = outputs.features;
        map.description = "Exact map: the axes are the two units of the last hidden layer.";
    } else {
        Rows known = rowRange(0, study.size());
        std::erase_if(known, [&](std::size_t row) { return study.labels[row] == kOutOfDomain; });
        const Matrix<float>& values = outputs.hasFeatures() ? outputs.features : outputs.logits;
        Projection projection = projectByPca(values, known.empty() ? rowRange(0, study.size()) : known, job);
        map.positions = std::move(projection.positions);
        map.description = fmt::format("PCA of the {} {}: it keeps {:.0f}% of their variance.", values.columns(),
                                      outputs.hasFeatures() ? "features" : "logits", 100 * projection.explained);
    }
    map.view = map.space == MapSpace::Pca ? boundsOf(map.positions, 0).scaled(1.06)
                                          : boundsOf(map.positions, 0.01).scaled(1.3);
}

std::vector<std::optional<Point>> classCentres(const Study& study, const Matrix<float>& positions) {
    std::vector<Rows> members(study.classes.size());
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (study.labels[row] != kOutOfDomain) members[study.classOf(row)].push_back(row);
    }
    std::vector<std::optional<Point>> centres(members.size());
    for (std::size_t k = 0; k < members.size(); ++k) {
        if (!members[k].empty()) centres[k] = boundsOf(positions.select(members[k]), 0.25).scaled(0).low;
    }
    return centres;
}

GridOutputs featurePlane(const Study& study, const Bounds& view) {
    // About a million masses at most, whatever the number of classes.
    const Grid grid{view.scaled(1.4), std::min(480, static_cast<int>(std::sqrt(1e6 / study.classCount())))};
    return {grid, study.model().lastLayer.value().apply(grid.centres())};
}

void findRegions(Field& field) {
    std::map<ClassSet, int> indices;
    std::vector<const int*> indexOfCell;
    for (std::size_t cell = 0; cell < field.decisions.size(); ++cell) {
        indexOfCell.push_back(&indices[ClassSet(field.decisions.set(cell))]);
    }
    for (auto& [set, index] : indices) {
        index = static_cast<int>(field.regions.size());
        field.regions.push_back(set);
    }
    for (const int* index : indexOfCell) field.regionOfCell.push_back(*index);
}

void findContours(Field& field, const Job& job) {
    Matrix<float> possibility(field.beliefs.classCount(), field.beliefs.size());
    for (std::size_t cell = 0; cell < field.beliefs.size(); ++cell) {
        const Support support = field.beliefs.support(cell);
        for (std::size_t k = 0; k < possibility.rows(); ++k)
            possibility(k, cell) = static_cast<float>(support.plausibility[k]);
    }
    for (int k = 0; k < field.beliefs.classCount(); ++k) {
        for (const double level : kContourLevels) field.contours.push_back({k, level});
    }
    parallelFor(field.contours.size(), 1, job, [&](std::size_t index, std::size_t /*end*/) {
        Contour& contour = field.contours[index];
        contour.lines = traceContours(field.grid, possibility.row(contour.classIndex), contour.level);
    });
}

Field computeField(const Analysis& analysis, const GridOutputs& plane, const Job& job) {
    Assessment assessment = assessAll(*analysis.run->fitted, plane.outputs, job);
    Field field{.grid = plane.grid, .decisions = decideBy(analysis.settings, assessment, plane.outputs, job)};
    field.beliefs = std::move(assessment.beliefs);
    findRegions(field);
    findContours(field, job);
    return field;
}

}  // namespace

std::vector<MapSpace> mapSpacesOf(const Study& study) {
    std::vector<MapSpace> spaces;
    if (study.model().inputPlane) spaces.push_back(MapSpace::Input);
    if (study.model().lastLayer && study.outputs().features.columns() == 2 &&
        study.classCount() <= kMostClassesOnExactMap) {
        spaces.push_back(MapSpace::Feature);
    }
    if (spaces.empty()) spaces.push_back(MapSpace::Pca);
    return spaces;
}

StudyMap buildMap(std::shared_ptr<const Analysis> analysis, MapSpace space, const Job& job, const StudyMap* previous) {
    job.report({"Drawing the map"});
    StudyMap map{std::move(analysis), space};
    const Study& study = *map.analysis->study;
    if (previous != nullptr && previous->analysis->study.get() == &study && previous->space == space) {
        map = {map.analysis, space, previous->positions, previous->view, previous->classCentres, previous->description};
    } else {
        placeSamples(map, job);
        map.classCentres = classCentres(study, map.positions);
    }
    if (space == MapSpace::Input) map.field = computeField(*map.analysis, study.model().inputPlane.value(), job);
    if (space == MapSpace::Feature) map.field = computeField(*map.analysis, featurePlane(study, map.view), job);
    return map;
}

}  // namespace beliefscope
