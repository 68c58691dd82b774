#pragma once

#include "core/base/job.h"
#include "core/map/coverage.h"
#include "core/map/plane.h"
#include "core/study/study.h"

namespace beliefscope {

enum class MapSpace {
    Input,    ///< exact: the network runs on every point of its 2-D input
    Feature,  ///< exact: the last layer runs on every point of the 2-D features
    Pca,
    Learned,
    Slice,  ///< exact on a plane through three samples or class means
};

/// As the command line and lessons spell them.
inline const std::vector<std::string> kMapSpaceNames{"input", "features", "pca", "learned", "slice"};

/// Past so many classes colours repeat, and a map starts with a few of them.
inline constexpr int kMostClassesOnMap = 12;

/// The best first.
std::vector<MapSpace> mapSpacesOf(const Study& study);

/// Throws InputError where the study has no such map. PCA is always to be had, though it is not offered where it would
/// only turn an exact map.
void requireSpace(const Study& study, MapSpace space);

struct MapChoice {
    MapSpace space = MapSpace::Pca;
    /// The map is of these classes' samples. With none, it is of all.
    std::vector<int> classes;
    /// A slice's three samples. With none, it passes through the means of the first three classes.
    Rows through;

    bool operator==(const MapChoice&) const = default;
};

/// A plane, and the samples' places on it. It depends on the model alone, so it outlasts a change of method.
struct MapLayout {
    std::shared_ptr<const Study> study;
    MapChoice choice;
    Plane plane;
    /// Gives the positions of some rows, with nothing fitted again.
    std::function<Matrix<float>(const Study&, const Rows&, const Job&)> place;
    /// For a slice: how near some rows are to it, from 1 on it to 0 far from it.
    std::function<std::vector<float>(const Study&, const Rows&)> nearnessOf;

    /// The samples that are on it.
    Rows rows;
    /// By row of the study: N×2, and NaN for the others.
    Matrix<float> positions;
    std::vector<float> nearness;
    /// In-domain samples that had no part in making it, by which it is judged.
    Rows unseen;
    /// Where the plane means little away from the samples.
    std::optional<Coverage> coverage;

    /// What to show at first.
    Bounds view;
    /// The middle of each class's samples, where it has any on the map.
    std::vector<std::optional<Point>> classCentres;
    /// The three points that a slice passes through.
    std::vector<Point> corners;
    std::pair<std::string, std::string> axisNames;
    /// What kind of map it is, in a sentence.
    std::string description;

    bool isExact() const { return choice.space == MapSpace::Input || choice.space == MapSpace::Feature; }
    bool has(std::size_t row) const { return row < positions.rows() && !std::isnan(positions(row, 0)); }
    bool shows(int classIndex) const;
};

/// Throws InputError where the study has no such map. It never runs the study's network.
MapLayout layOutMap(std::shared_ptr<const Study> study, const MapChoice& choice, const Job& job = {});

/// Whether a later state of the layout's study has nothing new but added images.
bool canExtend(const MapLayout& layout, const Study& study);

/// For such a study. Nothing is fitted again, and no sample moves.
MapLayout extended(MapLayout layout, std::shared_ptr<const Study> study, const Job& job = {});

}  // namespace beliefscope
