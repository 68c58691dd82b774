#include "core/teach/datasets.h"

#include <fmt/core.h>

#include "core/base/folders.h"
#include "core/base/named.h"
#include "core/run/open_study.h"
#include "core/teach/shapes.h"

namespace beliefscope {
namespace {

using Kind = Dataset::Kind;

std::vector<std::string> numberedClasses(int count) {
    std::vector<std::string> names;
    for (int k = 1; k <= count; ++k) names.push_back(fmt::format("class {}", k));
    return names;
}

void scatterOutliers(LabelledPoints& drawn, double share, const Bounds& view, std::uint64_t seed) {
    std::mt19937_64 random(~seed);
    std::uniform_real_distribution<double> across(view.low.x, view.high.x);
    std::uniform_real_distribution<double> up(view.low.y, view.high.y);
    Rows rows = shuffled(rowRange(0, drawn.labels.size()), seed);
    rows.resize(std::lround(share * static_cast<double>(rows.size())));
    for (const std::size_t row : rows) setPoint(drawn.points, row, {across(random), up(random)});
}

/// With the four-class demo's draws, so that the two show the same network.
PointSet drawnPoints(const Dataset& dataset, const DataRecipe& recipe) {
    const std::uint64_t seed = 2 * (kFourClassSeed + recipe.seed);
    PointSet set{.training = dataset.draw(recipe, seed), .test = dataset.draw(recipe, seed + 1)};
    set.classes = numberedClasses(set.training.labels.back() + 1);
    set.view = boundsOf(set.training.points, 0.01).scaled(1.35);
    return set;
}

std::size_t columnNamed(const Study& table, const std::string& name) {
    const auto& columns = table.attributes().columns;
    return &findNamed(columns, name, "column") - columns.data();
}

Rows usableRows(const Study& table, std::size_t across, std::size_t up) {
    Rows rows = table.data().rows();
    std::erase_if(rows, [&](std::size_t row) {
        const Matrix<float>& values = table.attributes().values;
        return table.label(row) < 0 || !std::isfinite(values(row, across)) || !std::isfinite(values(row, up));
    });
    if (rows.size() < 2) throw InputError(table.title + ": fewer than two rows have a class and both of these columns");
    return subsample(kMostPlaygroundPoints, rows);
}

PointSet tablePoints(const DataRecipe& recipe) {
    const Study& table = *recipe.table;
    if (table.classCount() < 2 || table.classCount() > kMostPlaygroundClasses)
        throw InputError(
            fmt::format("{}: the playground takes 2 to {} classes, and this table has {}. To name another class "
                        "column, open the table from the File menu.",
                        table.title, kMostPlaygroundClasses, table.classCount()));
    const std::size_t across = columnNamed(table, recipe.across);
    const std::size_t up = columnNamed(table, recipe.up);
    const Rows rows = usableRows(table, across, up);
    PointSet set{.classes = table.classes(), .axisNames = {recipe.across, recipe.up}, .hasUnits = true};
    for (const std::size_t row : rows)
        set.add({table.attributes().values(row, across), table.attributes().values(row, up)}, table.label(row));
    set.view = boundsOf(set.training.points, 0.005).scaled(1.3);
    if (rows.size() < table.data().size())
        set.note = fmt::format("{} of {} rows: those with a class and both values, up to {}.", rows.size(),
                               table.data().size(), kMostPlaygroundPoints);
    return set;
}

}  // namespace

void DataRecipe::use(const std::string& name, const fs::path& itsFile) {
    dataset = name;
    file = itsFile;
    table = nullptr;
    across.clear();
    up.clear();
}

const std::vector<Dataset>& datasetCatalogue() {
    static const std::vector<Dataset> datasets{{"four-class", "Four classes", Kind::Fixed, drawNoisyFourClass},
                                               {"blobs", "Blobs", Kind::Drawn, drawBlobs},
                                               {"moons", "Moons", Kind::Drawn, drawMoons},
                                               {"circles", "Circles", Kind::Drawn, drawCircles},
                                               {"spirals", "Spirals", Kind::Drawn, drawSpirals},
                                               {"iris", "Iris flowers", Kind::Table},
                                               {"table", "Your own table…", Kind::Table},
                                               {"blank", "Blank, to paint on", Kind::Blank}};
    return datasets;
}

const Dataset& findDataset(std::string_view name) {
    return findNamed(datasetCatalogue(), name, "dataset");
}

DataRecipe resolved(DataRecipe recipe, const Job& job) {
    if (findDataset(recipe.dataset).kind != Kind::Table) return recipe;
    if (!recipe.table) {
        StudySpec spec{.data = recipe.dataset == "iris" ? shareFolder() / "tables/iris.csv" : recipe.file};
        if (spec.data.empty()) throw InputError("the dataset \"table\" needs a file");
        spec.table.kind = TableKind::Attributes;
        recipe.table = std::make_shared<const Study>(openStudy(spec, job));
    }
    const auto& columns = recipe.table->attributes().columns;
    if (columns.size() < 2)
        throw InputError(recipe.table->title + ": the playground takes a table of two or more attributes");
    if (recipe.across.empty()) recipe.across = columns[columns.size() - 2].name;
    if (recipe.up.empty()) recipe.up = columns.back().name;
    return recipe;
}

PointSet makePoints(const DataRecipe& recipe) {
    const Dataset& dataset = findDataset(recipe.dataset);
    if (dataset.kind == Kind::Blank) return {.classes = numberedClasses(recipe.classCount), .view = {{-6, -6}, {6, 6}}};
    PointSet set = dataset.kind == Kind::Table ? tablePoints(recipe) : drawnPoints(dataset, recipe);
    scatterOutliers(set.training, recipe.outliers, set.view, 2 * recipe.seed);
    scatterOutliers(set.test, recipe.outliers, set.view, 2 * recipe.seed + 1);
    return set;
}

}  // namespace beliefscope
