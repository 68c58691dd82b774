#include "core/discover/collection.h"

#include <fmt/core.h>

#include "core/analysis/filter.h"
#include "core/cluster/dissimilarity.h"
#include "core/io/tables/dissimilarities.h"
#include "core/io/tables/recoding.h"
#include "core/map/pca.h"
#include "core/map/plane.h"
#include "core/open/label_file.h"
#include "core/run/open_study.h"
#include "core/study/options.h"

namespace beliefscope {
namespace {

constexpr int kFeatureComponents = 6;
constexpr int kMatrixCoordinates = 8;

std::vector<std::string> numbered(const std::string& word, std::size_t count) {
    std::vector<std::string> names;
    for (std::size_t i = 1; i <= count; ++i) names.push_back(fmt::format("{}{}", word, i));
    return names;
}

/// Sets the points and their 2-D positions. The positions are the first two coordinates if there are no more or if they
/// `areLeading`, and a PCA otherwise.
void setPoints(Collection& collection, const Matrix<float>& points, std::vector<std::string> names, bool areLeading) {
    const std::size_t width = points.columns();
    if (width <= 2 || areLeading) {
        collection.plane = {std::vector<float>(width), Matrix<float>(2, width)};
        for (std::size_t d = 0; d < std::min<std::size_t>(2, width); ++d) collection.plane.axes(d, d) = 1;
        collection.axisNames = {names[0], width > 1 ? names[1] : ""};
    } else {
        collection.plane = principalComponents(points, rowRange(0, points.rows()), 2).subspace;
        collection.axisNames = {"principal component 1", "principal component 2"};
    }
    collection.positions = collection.plane.projection().map(points);
    collection.objects.points = points.as<double>();
    collection.coordinateNames = std::move(names);
}

/// Keeps only the classes that some sample has.
void setLabels(Collection& collection, const std::vector<std::string>& names) {
    for (const std::string& name : std::set(names.begin(), names.end())) {
        if (!isMissing(name)) collection.classes.push_back(name);
    }
    std::ranges::sort(collection.classes, isNaturallyBefore);
    std::map<std::string, int> indices;
    for (const std::string& name : collection.classes) indices.emplace(name, indices.size());
    for (const std::string& name : names)
        collection.labels.push_back(indices.contains(name) ? indices[name] : kUnlabelled);
    collection.labels.resize(collection.size(), kUnlabelled);
}

Study openAsTableIfOne(StudySpec spec, const Job& job) {
    if (spec.model.empty() && spec.demo.empty() && !spec.table.kind) spec.table.kind = TableKind::Attributes;
    spec.classifiesTable = false;
    return openStudy(spec, job);
}

Collection collectionOfTable(const Study& table) {
    Collection collection{.title = table.title,
                          .ids = select(table.samples.ids, table.rows()),
                          .classes = table.classes(),
                          .labels = table.allLabels(),
                          .columns = table.attributes().columns,
                          .coding = AttributeCoding(table.attributes(), table.data().path),
                          .files = {table.data().path}};
    const AttributeCoding& coding = collection.coding.value();
    setPoints(collection, coding.pointsOf(table.attributes()), coding.names(), false);
    collection.about = fmt::format("{} rows, by {}.", collection.size(), listInWords(coding.names(), "and", 4));
    if (const auto note = noteOnMissing(table.attributes(), table.title)) collection.warnings.push_back(*note);
    return collection;
}

}  // namespace

std::size_t Collection::sampleNamed(const std::string& id) const {
    const auto found = std::ranges::find(ids, id);
    if (found == ids.end())
        throw InputError(fmt::format("no sample is named \"{}\"; their names run from \"{}\" to \"{}\"", id,
                                     ids.front(), ids.back()));
    return static_cast<std::size_t>(found - ids.begin());
}

Collection openCollection(StudySpec spec, const Job& job) {
    const Study study = openAsTableIfOne(spec, job);
    Collection collection = collectionOfStudy(study, job);
    collection.warnings.insert(collection.warnings.begin(), study.warnings.begin(), study.warnings.end());
    for (const fs::path* path : pathsOf(spec)) collection.files.push_back(*path);
    return collection;
}

Collection collectionOfStudy(const Study& study, const Job& job) {
    if (!study.hasOutputs()) return collectionOfTable(study);
    Rows rows;
    std::ranges::set_union(study.examined(), study.labels.random, std::back_inserter(rows));
    return collectionOfRows(study, rows, job);
}

Collection collectionOfRows(const Study& study, const Rows& rows, const Job& job) {
    if (rows.empty()) throw InputError("the network is still running; the clusters will be found when it ends");
    Collection collection{.title = study.title, .studyRows = rows};
    std::vector<std::string> labels;
    for (const std::size_t row : rows) {
        const SampleSet& set = study.setOf(row);
        const int label = study.label(row);
        collection.ids.push_back(study.samples.originOf(row).role == Role::Data ||
                                         study.id(row).starts_with(set.name + "/")
                                     ? study.id(row)
                                     : set.name + "/" + study.id(row));
        labels.push_back(label >= 0                      ? study.classes()[label]
                         : set.role == Role::OutOfDomain ? set.name
                         : label == kOutOfDomain         ? "out-of-domain"
                                                         : "");
    }
    setLabels(collection, labels);
    const auto isImage = [&](std::size_t row) { return study.image(row).exists(); };
    if (std::ranges::any_of(rows, isImage)) collection.images = select(study.samples.images, rows);
    for (const SampleSet& set : study.sets) collection.files.push_back(set.path);

    const Matrix<float> values = mappedValues(study.outputs()).select(rows);
    const bool isTable = !study.hasLogits() && !study.needsLabels();
    const std::string kind = isTable ? "attribute" : study.outputs().hasFeatures() ? "feature" : "logit";
    if (values.columns() <= kFeatureComponents || isTable) {
        setPoints(collection, values, numbered(kind + " ", values.columns()), false);
        collection.about = fmt::format("{} samples, by their {}s.", rows.size(), kind);
        return collection;
    }
    const PrincipalComponents components =
        principalComponents(values, rowRange(0, rows.size()), kFeatureComponents, job);
    setPoints(collection, components.subspace.projection().map(values),
              numbered("principal component ", kFeatureComponents), true);
    collection.about = fmt::format("{} samples, by {} principal components that hold {:.0f}% of their {}s' variance.",
                                   rows.size(), kFeatureComponents, 100 * components.explained, kind);
    return collection;
}

Collection collectionOfUnknown(const Analysis& analysis, double rejectShare, const Job& job) {
    const RejectPoint reject = analysis.rejectPoint(rejectShare);
    Rows rows = applyFilter(analysis, {.group = Group::Unknown}, reject).rows;
    const Rows rejected = applyFilter(analysis, {.group = Group::Rejected}, reject).rows;
    rows.insert(rows.end(), rejected.begin(), rejected.end());
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    if (rows.size() < 2)
        throw InputError(
            fmt::format("{} calls {} unknown, and it takes two to cluster; reject a share of the data, or study it "
                        "under another method",
                        analysis.method().title, rows.empty() ? "no sample" : "only one sample"));
    Collection collection = collectionOfRows(*analysis.study, rows, job);
    collection.title = "Unknown in " + collection.title;
    return collection;
}

Collection collectionOfMatrix(const fs::path& matrix, const fs::path& labels, const std::string& classColumn) {
    Dissimilarities read = readDissimilarities(matrix);
    SetSource set{.name = matrix.stem().string(), .path = matrix, .ids = read.names};
    if (std::set(set.ids.begin(), set.ids.end()).size() != read.values.rows()) set.numberSamples(read.values.rows());
    if (!labels.empty()) applyLabelFile(set, readLabelFile(labels, classColumn), read.warnings);

    Collection collection{
        .title = set.name,
        .about = fmt::format("{} objects, drawn where their distances come closest to the matrix.", set.ids.size()),
        .ids = set.ids,
        .warnings = read.warnings,
        .files = {matrix, labels}};
    setLabels(collection, set.labelNames);
    const Matrix<float> points = classicalMds(read.values, kMatrixCoordinates).as<float>();
    setPoints(collection, points, numbered("scaling axis ", points.columns()), true);
    collection.objects.dissimilarities = std::move(read.values);
    return collection;
}

Collection collectionOfPoints(const Matrix<float>& points, std::vector<int> labels, std::vector<std::string> classes) {
    Collection collection{
        .ids = numbered("", points.rows()), .classes = std::move(classes), .labels = std::move(labels)};
    collection.labels.resize(points.rows(), kUnlabelled);
    setPoints(collection, points, numbered("x", points.columns()), false);
    Attributes table{.values = points};
    for (const std::string& name : collection.coordinateNames) table.columns.push_back({name});
    collection.columns = table.columns;
    collection.coding.emplace(table, "");
    return collection;
}

Collection pointsToPlace(const Collection& clustered, const fs::path& file, const Job& job) {
    StudySpec spec{.data = file};
    // A table with exactly as many columns as were clustered has no class column.
    if (isTableName(file) && TextTable(file).columns() == clustered.columns.size()) spec.table.classColumn = "none";
    if (!clustered.coding) throw InputError(spec.data, "new points can be placed only among the rows of a table");
    const Study study = openAsTableIfOne(spec, job);
    if (study.hasOutputs()) throw InputError(spec.data, "the points to place must be a table of attributes");
    Collection placed{.title = study.title,
                      .ids = select(study.samples.ids, study.rows()),
                      .classes = study.classes(),
                      .labels = study.allLabels(),
                      .files = {spec.data}};
    const Attributes table = recoded(study.attributes(), clustered.columns, spec.data, placed.warnings);
    if (const auto note = noteOnMissing(table, study.title)) placed.warnings.push_back(*note);
    placed.objects.points = clustered.coding->pointsOf(table).as<double>();
    return placed;
}

}  // namespace beliefscope
