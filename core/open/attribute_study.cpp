#include "core/open/attribute_study.h"

#include "core/base/limits.h"
#include "core/io/tables/attribute_points.h"
#include "core/io/tables/recoding.h"
#include "core/map/pca.h"
#include "core/open/labelling.h"

namespace beliefscope {
namespace {

/// With two attributes the map is exact. With more, their PCA stands in as each sample's picture.
void addPoints(Study& study, const std::vector<std::string>& names) {
    ModelRun& model = study.models.front();
    const Matrix<float>& features = model.outputs.features;
    model.lastLayer = {Matrix<float>(study.classes.size(), features.columns()),
                       std::vector<float>(study.classes.size())};
    model.outputs.logits = Matrix<float>(study.size(), study.classes.size());
    study.points = names.size() == 2 ? features : projectByPca(features, rowRange(0, study.size())).positions;
    if (names.size() == 2) model.onPoints = {{.last = *model.lastLayer}, {names[0], names[1]}};
}

}  // namespace

Study studyToClassify(StudyPlan plan, const StudySpec& spec) {
    for (const SetSource& set : plan.sets) {
        if (!set.attributes)
            throw InputError(set.path, "the data is a table of attributes, so every set of the study must be");
    }
    labelSets(plan, 0, spec);
    const SetSource& first = plan.sets.front();
    if (plan.classes.names.size() < 2)
        throw InputError(first.path, "a classifier learns from two classes or more; name the table's class column");
    requireWithinLimits(first.path, first.ids.size(), plan.classes.names.size());

    const AttributeCoding coding(first.attributes.value(), first.path);
    Study study{.title = plan.title,
                .seed = spec.seed,
                .isComplete = true,
                .classes = plan.classes.names,
                .warnings = plan.warnings};
    ModelRun& model = study.models.emplace_back(ModelRun{.isTable = true});
    for (const SetSource& set : plan.sets) {
        const Attributes table =
            recoded(set.attributes.value(), first.attributes.value().columns, set.path, study.warnings);
        if (const auto note = noteOnMissing(table, set.name)) study.warnings.push_back(*note);
        const Matrix<float> points = coding.pointsOf(table);
        for (std::size_t row = 0; row < points.rows(); ++row) model.outputs.features.appendRow(points.row(row));
        study.sets.push_back({set.name, set.role, study.size(), study.size() + set.ids.size(), set.path});
        study.ids.insert(study.ids.end(), set.ids.begin(), set.ids.end());
        study.labels.insert(study.labels.end(), set.labels.begin(), set.labels.end());
    }
    study.images.resize(study.size());
    addPoints(study, coding.names());
    return study;
}

}  // namespace beliefscope
