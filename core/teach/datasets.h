#pragma once

#include "core/base/job.h"
#include "core/study/study.h"
#include "core/teach/point_set.h"

namespace beliefscope {

/// The settings from which the playground's points are made.
struct DataRecipe {
    std::string dataset = "four-class";
    int classCount = 3;
    int pointsPerClass = 200;
    /// A factor on the spread of the points. 1 is the usual spread.
    double noise = 1;
    /// The share of the points that are moved to random places in the view.
    double outliers = 0;
    std::uint64_t seed = 0;

    /// The file of the dataset "table". It is not read again once `table` is set.
    fs::path file;
    std::shared_ptr<const Study> table;
    /// The names of the columns on the horizontal and vertical axes. The default is the last two columns.
    std::string across;
    std::string up;

    /// Switches to another dataset, and keeps the numeric settings.
    void use(const std::string& name, const fs::path& itsFile = {});
    bool operator==(const DataRecipe&) const = default;
};

struct Dataset {
    enum class Kind {
        Fixed,  ///< generated at random, with a fixed number of classes
        Drawn,  ///< generated at random, with any number of classes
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

/// Returns the recipe with its table loaded and its two columns chosen, if it uses a table. Throws InputError.
DataRecipe resolved(DataRecipe recipe, const Job& job = {});

/// Makes the points of a recipe that `resolved` returned. Throws InputError if its table has too few or too many
/// classes.
PointSet makePoints(const DataRecipe& recipe);

}  // namespace beliefscope
