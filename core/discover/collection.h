#pragma once

#include "core/analysis/analysis.h"
#include "core/cluster/clustering.h"
#include "core/io/tables/attribute_points.h"
#include "core/map/subspace.h"
#include "core/study/spec.h"

namespace beliefscope {

/// Samples to be clustered, with what it takes to name and draw them.
struct Collection {
    std::string title;
    std::string about;
    std::vector<std::string> ids;
    std::vector<std::string> classes;
    /// Known classes, which no method sees: an index, or kUnlabelled.
    std::vector<int> labels;
    /// Empty where the samples are not images.
    std::vector<ImageSource> images;
    /// Each sample's row in the study that it was taken from. It is empty unless that study has outputs.
    Rows studyRows;
    Objects objects;
    /// Of the points' columns.
    std::vector<std::string> coordinateNames;
    /// For a table: its columns as they were read, and how they became points.
    std::vector<Attributes::Column> columns;
    std::optional<AttributeCoding> coding;

    /// N×2: where each is drawn. These are the points themselves or, where they have more coordinates, their PCA.
    Matrix<float> positions;
    Subspace plane;
    std::pair<std::string, std::string> axisNames;
    std::vector<std::string> warnings;
    /// Those that it was read from.
    std::vector<std::filesystem::path> files;

    std::size_t size() const { return ids.size(); }
    /// Throws InputError where there is none.
    std::size_t sampleNamed(const std::string& id) const;
    /// The points that places in the drawing stand for.
    Matrix<double> pointsAt(const Matrix<float>& places) const { return plane.embedding().map(places).as<double>(); }
};

/// A table's attributes or, with a model or saved outputs, the features of the data and the out-of-domain sets.
Collection openCollection(StudySpec spec, const Job& job = {});
Collection collectionOfStudy(const Study& study, const Job& job = {});
/// Features are cut to their first principal components, since in hundreds of dimensions all distances are alike.
Collection collectionOfRows(const Study& study, const Rows& rows, const Job& job = {});
/// The samples that are called unknown or are rejected, outside the reference set. Throws InputError for too few.
Collection collectionOfUnknown(const Analysis& analysis, double rejectShare, const Job& job = {});
/// `labels` may be empty.
Collection collectionOfMatrix(const std::filesystem::path& matrix, const std::filesystem::path& labels = {},
                              const std::string& classColumn = {});
Collection collectionOfPoints(const Matrix<float>& points, std::vector<int> labels, std::vector<std::string> classes);

/// The rows of another table, as points of the same space. Throws InputError.
Collection pointsToPlace(const Collection& clustered, const std::filesystem::path& file, const Job& job = {});

}  // namespace beliefscope
