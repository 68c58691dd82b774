#pragma once

#include "core/base/job.h"
#include "core/belief/class_set.h"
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
    Neighbours,
};
template <>
inline constexpr std::string_view kNames<MapSpace> = "input|features|pca|learned|slice|neighbours";

/// Returns the map spaces that are offered for a study, best first.
std::vector<MapSpace> mapSpacesOf(const Study& study);

/// Throws InputError if the study cannot have this kind of map. PCA is always allowed, although `mapSpacesOf` leaves it
/// out where it would only rotate an exact map.
void requireSpace(const Study& study, MapSpace space);

struct MapChoice {
    MapSpace space = MapSpace::Pca;
    /// The classes whose samples the map shows. If it is empty, the map shows all samples.
    std::vector<int> classes;
    /// The three samples that a slice passes through. If it is empty, the slice passes through three class means.
    Rows through;

    bool operator==(const MapChoice&) const = default;
};

/// A plane and the samples' positions on it. It depends only on the model, so it stays valid when the method changes.
struct MapLayout {
    std::shared_ptr<const Study> study;
    MapChoice choice;
    Plane plane;
    /// Returns the positions of some rows, without fitting the plane again.
    std::function<Matrix<float>(const Study&, const Rows&, const Job&)> place;
    /// For a slice, returns how near each row is to it: 1 on the slice, falling to 0 far from it.
    std::function<std::vector<float>(const Study&, const Rows&)> nearnessOf;

    /// For a map of neighbours, returns the outputs at each row's position as the other samples alone would make them.
    std::function<Outputs(const Matrix<float>& points, const Rows&)> outputsWithout;
    /// The samples that are on the map.
    Rows rows;
    /// The N×2 positions, indexed by row of the study. They are NaN for a sample that is not on the map.
    Matrix<float> positions;
    std::vector<float> nearness;
    /// The in-domain samples that the map was not fitted on. Its agreement is measured on them.
    Rows unseen;
    /// The area near the samples. It is set for the maps that mean little outside that area.
    std::optional<Coverage> coverage;

    /// The initial view.
    Bounds view;
    /// The centre of each class's samples, if it has any on the map.
    std::vector<std::optional<Point>> classCentres;
    /// The three points that a slice passes through.
    std::vector<Point> corners;
    std::pair<std::string, std::string> axisNames;
    /// A sentence that says what kind of map this is.
    std::string description;

    bool isExact() const { return choice.space == MapSpace::Input || choice.space == MapSpace::Feature; }
    /// Returns whether its colours and names go by groups of classes, which follow the zoom.
    bool isByGroup() const { return choice.classes.empty() && study->classCount() > kMostClassesOnMap; }
    bool has(std::size_t row) const { return row < positions.rows() && !std::isnan(positions(row, 0)); }
    bool shows(int classIndex) const { return choice.classes.empty() || contains(choice.classes, classIndex); }
};

/// Fits a plane and places the samples on it, without running the study's network. Throws InputError if the study
/// cannot have this kind of map.
MapLayout layOutMap(std::shared_ptr<const Study> study, const MapChoice& choice, const Job& job = {});

/// Returns whether `study`, a later state of the layout's study, differs from it only by added images.
bool canExtend(const MapLayout& layout, const Study& study);

/// Places the added images of a study that `canExtend` accepts. The plane is not fitted again, and no sample moves.
MapLayout extended(MapLayout layout, std::shared_ptr<const Study> study, const Job& job = {});

/// Returns whether a map of this kind takes seconds to lay out.
inline bool isSlow(MapSpace space) {
    return space == MapSpace::Learned || space == MapSpace::Neighbours;
}

}  // namespace beliefscope
