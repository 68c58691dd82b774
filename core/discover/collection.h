#pragma once

#include "core/analysis/analysis.h"
#include "core/cluster/clustering.h"
#include "core/io/tables/attribute_points.h"
#include "core/map/subspace.h"
#include "core/study/spec.h"

namespace beliefscope {

/// The samples to be clustered, with their names and their positions in the drawing.
struct Collection {
    std::string title;
    std::string about;
    std::vector<std::string> ids;
    std::vector<std::string> classes;
    /// Each sample's known class or kUnlabelled. No clustering method sees them.
    std::vector<int> labels;
    /// It is empty if the samples are not images.
    std::vector<ImageSource> images;
    /// Each sample's row in the study that it was taken from. It is empty unless that study has outputs.
    Rows studyRows;
    Objects objects;
    /// The name of each of the points' columns.
    std::vector<std::string> coordinateNames;
    /// A table's columns as they were read, and how they were coded as points.
    std::vector<Attributes::Column> columns;
    std::optional<AttributeCoding> coding;

    /// The N×2 positions in the drawing. Points with more than two coordinates are projected by PCA.
    Matrix<float> positions;
    Subspace plane;
    std::pair<std::string, std::string> axisNames;
    std::vector<std::string> warnings;
    /// The files that it was read from.
    std::vector<fs::path> files;

    std::size_t size() const { return ids.size(); }
    /// Throws InputError if there is no such sample.
    std::size_t sampleNamed(const std::string& id) const;
    /// Converts places in the drawing to points.
    Matrix<double> pointsAt(const Matrix<float>& places) const { return plane.embedding().map(places).as<double>(); }
};

/// Collects a table's attributes. With a model or saved outputs, it collects the features of the data and the
/// out-of-domain sets instead.
Collection openCollection(StudySpec spec, const Job& job = {});
Collection collectionOfStudy(const Study& study, const Job& job = {});
/// Collects these rows' features. They are reduced to their first principal components, because in hundreds of
/// dimensions all distances are alike.
Collection collectionOfRows(const Study& study, const Rows& rows, const Job& job = {});
/// Collects the samples outside the reference set that are called unknown or are rejected. Throws InputError if there
/// are fewer than two.
Collection collectionOfUnknown(const Analysis& analysis, double rejectShare, const Job& job = {});
/// Reads a square matrix of dissimilarities. `labels` may be empty.
Collection collectionOfMatrix(const fs::path& matrix, const fs::path& labels = {}, const std::string& classColumn = {});
Collection collectionOfPoints(const Matrix<float>& points, std::vector<int> labels, std::vector<std::string> classes);

/// Reads another table's rows as points in the space of `clustered`. Throws InputError.
Collection pointsToPlace(const Collection& clustered, const fs::path& file, const Job& job = {});

}  // namespace beliefscope
