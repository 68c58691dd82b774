#include "core/run/class_grouping.h"

#include <cmath>
#include <numeric>

#include "core/io/models/class_names.h"
#include "core/learn/k_means.h"
#include "core/open/plan.h"

namespace beliefscope {
namespace {

using Source = ClassGroups::Source;

constexpr int kBranches = 6;
constexpr std::size_t kMostInLeafGroup = 8;
constexpr std::size_t kRowsForLogits = 256;

/// Returns the folders above each class's own folder. It returns nothing unless they differ between the classes, and
/// are the same for all the images of a class.
std::optional<std::vector<Words>> folderPathsOf(const Study& study) {
    const ClassFinder finder({study.classes()});
    std::map<int, Words> found;
    std::string last;
    for (std::size_t row = study.data().begin; row < study.data().end; ++row) {
        const std::string folders = foldersOf(study.id(row));
        if (std::exchange(last, folders) == folders || study.label(row) < 0) continue;
        const auto parts = split(folders, '/');
        const auto own = std::ranges::find_if(
            parts, [&](auto part) { return finder.find(part, false) == std::vector{study.label(row)}; });
        const Words path(parts.begin(), own == parts.end() ? parts.begin() : own);
        if (found.try_emplace(study.label(row), path).first->second != path) return std::nullopt;
    }
    if (std::ranges::all_of(found, [&](const auto& entry) { return entry.second == found.begin()->second; }))
        return std::nullopt;
    std::vector<Words> paths(study.classes().size());
    for (const auto& [k, path] : found) paths[k] = path;
    return paths;
}

/// Returns a unit vector for each class: its weights less the mean of all classes'. Without weights, its logits on some
/// samples stand in, since they are those weights applied to the samples.
Matrix<double> directionsOf(const Study& study) {
    const Matrix<float> logits = study.outputs().logits.select(subsample(kRowsForLogits, rowRange(0, study.size())));
    const auto& layer = study.model().lastLayer;
    Matrix<double> directions(study.classes().size(), layer ? layer->weights.columns() : logits.rows());
    const auto valueAt = [&](std::size_t k, std::size_t j) { return layer ? layer->weights(k, j) : logits(j, k); };
    for (std::size_t j = 0; j < directions.columns(); ++j) {
        double sum = 0;
        for (std::size_t k = 0; k < directions.rows(); ++k) sum += valueAt(k, j);
        for (std::size_t k = 0; k < directions.rows(); ++k)
            directions(k, j) = valueAt(k, j) - sum / static_cast<double>(directions.rows());
    }
    for (std::size_t k = 0; k < directions.rows(); ++k) {
        const auto row = directions.row(k);
        const double length = std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 1e-30));
        for (double& value : row) value /= length;
    }
    return directions;
}

/// Splits the classes by k-means until the groups are small. Each group is named after the class nearest its centre.
void addWeightGroups(const Matrix<double>& directions, const Rows& members, const Study& study,
                     std::vector<Words>& paths, const Job& job) {
    if (members.size() <= kMostInLeafGroup) return;
    const Matrix<double> own = directions.select(members);
    const Matrix<double> centres =
        kMeans(own, std::min(kBranches, static_cast<int>(members.size() / 3)), 0, 3, job).centres;
    const std::vector<int> nearest = nearestCentres(own, centres);
    for (int branch = 0; branch < static_cast<int>(centres.rows()); ++branch) {
        Rows places = rowRange(0, members.size());
        std::erase_if(places, [&](std::size_t place) { return nearest[place] != branch; });
        if (places.size() < 2 || places.size() == members.size()) continue;
        const Rows group = select(members, places);
        const int central =
            nearestCentres(centres.select(Rows{static_cast<std::size_t>(branch)}), own.select(places)).front();
        for (const std::size_t k : group) paths[k].push_back("like " + study.classes()[group[central]]);
        addWeightGroups(directions, group, study, paths, job);
    }
}

}  // namespace

void groupClasses(Study& study, const std::optional<GroupFile>& listed, const Job& job) {
    const Words& classes = study.classes();
    const auto take = [&](Source source, std::vector<Words> paths) {
        study.groups = std::make_shared<const ClassGroups>(source, classes, std::move(paths));
    };
    if (classes.empty()) return;
    if (listed) return take(Source::File, listed->pathsOf(classes, study.warnings));
    if (const auto paths = folderPathsOf(study)) return take(Source::Folders, *paths);
    if (study.classCount() <= kMostClassesOnMap) return;
    if (const auto paths = wordNetPathsOf(classes)) return take(Source::WordNet, *paths);
    std::vector<Words> paths(classes.size());
    if (study.hasLogits()) addWeightGroups(directionsOf(study), rowRange(0, classes.size()), study, paths, job);
    take(Source::Weights, std::move(paths));
}

std::shared_ptr<const ClassGroups> carriedGroups(const Study& study) {
    if (study.groups) return std::make_shared<const ClassGroups>(study.groups->forClasses(study.classes()));
    if (study.classCount() <= kMostClassesOnMap) return nullptr;
    return std::make_shared<const ClassGroups>(study.classes());
}

}  // namespace beliefscope
