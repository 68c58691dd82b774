#pragma once

#include <filesystem>

#include "core/base/job.h"
#include "core/study/study.h"
#include "core/teach/point_set.h"

namespace beliefscope {

/// How to make the playground's points.
struct DataRecipe {
    std::string dataset = "four-class";
    int classCount = 3;
    int pointsPerClass = 200;
    /// 1 is the usual spread.
    double noise = 1;
    /// The share of the points that are moved to anywhere in view.
    double outliers = 0;
    std::uint64_t seed = 0;

    /// For the dataset "table": a file, unless it is already open.
    std::filesystem::path file;
    std::shared_ptr<const Study> table;
    /// Columns, by name. By default, the last two.
    std::string across;
    std::string up;

    /// Another dataset, with the same numbers.
    void use(const std::string& name, const std::filesystem::path& itsFile = {});
    bool operator==(const DataRecipe&) const = default;
};

struct Dataset {
    enum class Kind {
        Fixed,  ///< drawn at random, with classes of its own
        Drawn,  ///< drawn at random, with any number of classes
        Table,
        Blank,
    };

    std::string name;
    std::string title;
    Kind kind = Kind::Drawn;
    LabelledPoints (*draw)(const DataRecipe&, std::uint64_t seed) = nullptr;
};

const std::vector<Dataset>& datasetCatalogue();
const Dataset& findDataset(std::string_view name);

/// With its table read and its columns named, where it has one. Throws InputError.
DataRecipe resolved(DataRecipe recipe, const Job& job = {});

/// Of a resolved recipe. Throws InputError for a table that has too few or too many classes.
PointSet makePoints(const DataRecipe& recipe);

}  // namespace beliefscope
