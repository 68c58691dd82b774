#include "core/study_map/map_layout.h"

#include <fmt/core.h>

#include "core/analysis/method_run.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/map/pca.h"
#include "core/run/runner.h"
#include "core/study_map/learned_plane.h"
#include "core/study_map/map_samples.h"
#include "core/study_map/neighbour_plane.h"

namespace beliefscope {
namespace {

constexpr std::size_t kLeastSamplesToLearn = 20;

std::string nameOfValues(const Study& study) {
    const SharedOutputs& outputs = study.outputs();
    if (!study.hasLogits() && !study.needsLabels()) return fmt::format("the {} attributes", outputs.features.columns());
    return fmt::format("the {} {}", mappedValues(outputs).columns(), outputs.hasFeatures() ? "features" : "logits");
}

void useInputs(MapLayout& layout) {
    const PointModel& model = layout.study->model().onPoints.value();
    layout.plane = {model.network, layout.study->outputs()};
    layout.place = [](const Study& study, const Rows& rows, const Job&) { return study.points().select(rows); };
    layout.axisNames = model.axisNames;
    layout.description = !layout.study->hasLogits()
                             ? "Exact map: the method has judged every point of the two attributes."
                             : "Exact map: the network has judged every point of its input plane.";
}

void useFeatures(MapLayout& layout) {
    layout.plane = {{.last = lastLayerOf(*layout.study), .prototypes = layout.study->model().prototypes},
                    layout.study->outputs()};
    layout.place = [](const Study& study, const Rows& rows, const Job&) {
        return study.outputs().features.select(rows);
    };
    layout.axisNames = {"feature f₁", "feature f₂"};
    layout.description = "Exact map: the axes are the two units of the last hidden layer.";
}

void useFlat(MapLayout& layout, const Subspace& flat) {
    layout.plane = {{.hidden = {flat.embedding()},
                     .last = lastLayerOf(*layout.study),
                     .prototypes = layout.study->model().prototypes},
                    layout.study->outputs()};
    layout.place = [projection = flat.projection()](const Study& study, const Rows& rows, const Job& job) {
        Matrix<float> places(rows.size(), 2);
        parallelFor(rows.size(), 4096, job, "Placing the samples", [&](std::size_t begin, std::size_t end) {
            const Matrix<float> some =
                mappedValues(study.outputs()).select(std::span(rows).subspan(begin, end - begin));
            std::ranges::copy(projection.map(some).values(), places.row(begin).begin());
        });
        return places;
    };
}

void usePca(MapLayout& layout, const Rows& fitted, const Job& job) {
    const Matrix<float> values = mappedValues(layout.study->outputs()).select(subsample(kMostPcaRows, fitted));
    const PrincipalComponents components = principalComponents(values, rowRange(0, values.rows()), 2, job);
    useFlat(layout, components.subspace);
    layout.axisNames = {"first principal component", "second principal component"};
    layout.description = fmt::format("PCA of {}: a flat view that keeps {:.0f}% of their variance.",
                                     nameOfValues(*layout.study), 100 * components.explained);
}

void useLearned(MapLayout& layout, const Rows& fitted, const Job& job) {
    const Study& fittedOn = *layout.study;
    const auto learned = std::make_shared<const LearnedPlane>(fittedOn.outputs(), fitted, lastLayerOf(fittedOn),
                                                              fittedOn.seed, runnerOf(fittedOn).usesCache, job);
    layout.plane = {learned->network(), fittedOn.outputs()};
    layout.place = [learned](const Study& study, const Rows& rows, const Job& placing) {
        return learned->place(study.outputs(), rows, placing);
    };
    layout.axisNames = {"learned axis 1", "learned axis 2"};
    layout.description =
        fmt::format("Learned map: a curved sheet through {}, faded where it has no samples.", nameOfValues(fittedOn));
}

void useNeighbours(MapLayout& layout, const Rows& rows, const Job& job) {
    const auto plane = std::make_shared<const NeighbourPlane>(*layout.study, rows, job);
    layout.plane = {[plane](const Matrix<float>& points) { return plane->outputsAt(points); }, plane->cost()};
    layout.outputsWithout = std::bind_front(&NeighbourPlane::outputsAt, plane);
    layout.place = [plane](const Study& study, const Rows& some, const Job& placing) {
        return plane->place(study.outputs(), some, placing);
    };
    layout.description = fmt::format("Samples that are alike in {} lie together.", nameOfValues(*layout.study));
}

/// Their features, and their names in words.
std::pair<Matrix<float>, std::string> cornersOfSlice(const Study& study, const MapChoice& choice, const Rows& fitted) {
    if (choice.through.size() == 3)
        return {mappedValues(study.outputs()).select(choice.through),
                listInWords(select(study.samples.ids, choice.through), "and")};
    std::vector<int> classes = choice.classes;
    for (int k = 0; k < study.classCount(); ++k) {
        if (classes.size() < 3 && !contains(classes, k)) classes.push_back(k);
    }
    if (classes.size() < 3)
        throw InputError("Two classes have too few means for a slice. Select three samples to slice through.");
    Matrix<float> means;
    std::vector<std::string> names;
    for (const int k : std::span(classes).first(3)) {
        means.appendRow(classMean(study, fitted, k));
        names.push_back(study.classes()[k]);
    }
    return {means, "the means of " + listInWords(names, "and")};
}

/// Nearness is one half at the distance that half of the samples are within.
void fadeWithDistance(MapLayout& layout, const Subspace& flat, const Rows& fitted) {
    std::vector<double> distances =
        flat.distancesOf(mappedValues(layout.study->outputs()).select(subsample(2000, fitted)));
    std::sort(distances.begin(), distances.end());
    const double half = std::max(quantileOfSorted(distances, 0.5), 1e-4);
    layout.nearnessOf = [flat, half](const Study& study, const Rows& rows) {
        return collect<float>(flat.distancesOf(mappedValues(study.outputs()).select(rows)), [&](double distance) {
            return static_cast<float>(std::exp2(-std::pow(distance / half, 2)));
        });
    };
}

void useSlice(MapLayout& layout, const Rows& fitted) {
    const auto [corners, names] = cornersOfSlice(*layout.study, layout.choice, fitted);
    const Subspace flat = planeThrough(corners);
    useFlat(layout, flat);
    fadeWithDistance(layout, flat, fitted);
    const Matrix<float> places = flat.projection().map(corners);
    for (std::size_t i = 0; i < places.rows(); ++i) layout.corners.push_back(pointOf(places, i));
    std::erase_if(layout.unseen, [&](std::size_t row) { return std::ranges::count(layout.choice.through, row) > 0; });
    layout.axisNames = {"along the slice", "across the slice"};
    layout.description =
        fmt::format("Slice through {}: exact on that plane, and samples fade with their distance from it.", names);
}

void fitPlane(MapLayout& layout, const Rows& rows, const Job& job) {
    const MapSplit split = splitForMap(*layout.study, rows);
    layout.unseen = split.unseen;
    if (layout.isExact() || layout.choice.space == MapSpace::Neighbours)
        layout.unseen.insert(layout.unseen.end(), split.fitted.begin(), split.fitted.end());
    switch (layout.choice.space) {
        case MapSpace::Input: return useInputs(layout);
        case MapSpace::Feature: return useFeatures(layout);
        case MapSpace::Pca: return usePca(layout, split.fitted, job);
        case MapSpace::Learned: return useLearned(layout, split.fitted, job);
        case MapSpace::Slice: return useSlice(layout, split.fitted);
        case MapSpace::Neighbours: return useNeighbours(layout, rows, job);
    }
}

void addRows(MapLayout& layout, const Rows& rows, const Job& job) {
    const Study& study = *layout.study;
    std::vector<float> known = layout.positions.values();
    known.resize(2 * study.size(), std::numeric_limits<float>::quiet_NaN());
    layout.positions = Matrix<float>(study.size(), 2, std::move(known));
    const Matrix<float> placed = layout.place(study, rows, job);
    for (std::size_t i = 0; i < rows.size(); ++i) layout.positions.setRow(rows[i], placed.row(i));
    layout.rows.insert(layout.rows.end(), rows.begin(), rows.end());
    if (!layout.nearnessOf) return;
    layout.nearness.resize(study.size());
    const std::vector<float> nearness = layout.nearnessOf(study, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) layout.nearness[rows[i]] = nearness[i];
}

std::vector<std::optional<Point>> classCentres(const MapLayout& layout) {
    const Study& study = *layout.study;
    std::vector<Rows> members(study.classes().size());
    for (const std::size_t row : layout.rows) {
        if (study.label(row) != kOutOfDomain) members[study.classOf(row)].push_back(row);
    }
    std::vector<std::optional<Point>> centres(members.size());
    for (int k = 0; k < study.classCount(); ++k) {
        if (!members[k].empty() && layout.shows(k))
            centres[k] = boundsOf(layout.positions.select(members[k]), 0.25).centre();
    }
    return centres;
}

}  // namespace

void requireSpace(const Study& study, MapSpace space) {
    std::vector<std::string> names;
    for (const MapSpace offered : mapSpacesOf(study)) {
        if (offered == space || space == MapSpace::Pca) return;
        names.push_back(wordFor(offered));
    }
    throw InputError("this study has no such map; it has " + listInWords(names, "and"));
}

std::vector<MapSpace> mapSpacesOf(const Study& study) {
    const std::size_t width = mappedValues(study.outputs()).columns();
    if (study.needsLabels()) return {MapSpace::Neighbours};
    std::vector<MapSpace> spaces;
    if (study.model().onPoints) spaces.push_back(MapSpace::Input);
    if (study.outputs().features.columns() == 2 && study.hasLogits()) spaces.push_back(MapSpace::Feature);
    // A learned map is fitted through a linear last layer.
    const bool isLinear = study.hasLogits() && !study.model().prototypes;
    if (width > 2 && isLinear && study.size() >= kLeastSamplesToLearn) spaces.push_back(MapSpace::Learned);
    if (width > 2 || spaces.empty()) spaces.push_back(MapSpace::Pca);
    if (width > 2 && study.size() >= 3) spaces.push_back(MapSpace::Slice);
    if (width > 2 && study.size() >= kLeastSamplesToLearn)
        spaces.insert(
            study.classCount() > kMostClassesOnMap || study.model().isBackbone ? spaces.begin() : spaces.end(),
            MapSpace::Neighbours);
    return spaces;
}

MapLayout layOutMap(std::shared_ptr<const Study> study, const MapChoice& choice, const Job& job) {
    job.report({"Drawing the map"});
    requireSpace(*study, choice.space);
    MapLayout layout{std::move(study), choice};
    Rows rows = rowsOfClasses(*layout.study, choice.classes);
    for (const std::size_t row : choice.through) {
        if (std::ranges::count(rows, row) == 0) rows.push_back(row);
    }
    fitPlane(layout, rows, job);
    if (const auto& accelerator = runnerOf(*layout.study).accelerator) layout.plane.moveTo(*accelerator);
    addRows(layout, rows, job);

    const Matrix<float> placed = layout.positions.select(layout.rows);
    layout.view = layout.isExact() ? boundsOf(placed, 0.01).scaled(1.3) : boundsOf(placed, 0).scaled(1.06);
    if (!layout.study->needsLabels()) layout.classCentres = classCentres(layout);
    if (isSlow(choice.space) || choice.space == MapSpace::Pca) layout.coverage.emplace(placed);
    return layout;
}

bool canExtend(const MapLayout& layout, const Study& study) {
    const std::size_t known = layout.positions.rows();
    if (layout.study->model().head != study.model().head) return false;
    return known == study.size() || (known < study.size() && study.samples.originOf(known).role == Role::Added);
}

MapLayout extended(MapLayout layout, std::shared_ptr<const Study> study, const Job& job) {
    layout.study = std::move(study);
    addRows(layout, rowRange(layout.positions.rows(), layout.study->size()), job);
    return layout;
}

}  // namespace beliefscope
