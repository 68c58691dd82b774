#include "core/open/attribute_study.h"

#include "core/base/limits.h"
#include "core/io/tables/attribute_points.h"
#include "core/io/tables/recoding.h"
#include "core/map/pca.h"
#include "core/open/labelling.h"

namespace beliefscope {
namespace {

/// Returns a study with the plan's samples and labels, and no outputs.
Study studyOfTables(const StudyPlan& plan, std::uint64_t seed) {
    Study study = emptyStudyOf(plan, seed);
    for (std::size_t i = 0; i < plan.sets.size(); ++i) {
        study.samples.sets[i].begin = study.size();
        study.samples.ids.append(plan.sets[i].ids);
        study.labels.given.append(plan.sets[i].labels);
        study.samples.sets[i].end = study.size();
    }
    study.samples.images = std::vector<ImageSource>(study.size());
    study.regroup();
    study.isComplete = true;
    return study;
}

/// With two attributes the map is exact. With more, each sample's place in their PCA serves as its picture.
void setFeatures(Study& study, Matrix<float> features, const std::vector<std::string>& names) {
    const Matrix<float> points =
        names.size() == 2 ? features : projectByPca(features, rowRange(0, study.size())).positions;
    study.samples.columns = std::make_shared<const Columns>(Columns{points});
    const LinearLayer noLogits{Matrix<float>(0, features.columns())};
    study.models = {
        {.outputs = Outputs{Matrix<float>(study.size(), 0), std::move(features)}, .lastLayer = shared(noLogits)}};
    if (names.size() == 2) study.models.front().onPoints = {{.last = noLogits}, {names[0], names[1]}};
}

}  // namespace

Study studyToPlot(StudyPlan plan, std::uint64_t seed) {
    Study study = studyOfTables(plan, seed);
    study.samples.columns =
        std::make_shared<const Columns>(Columns{.attributes = std::move(plan.sets.front().attributes.value())});
    return study;
}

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
    Study study = studyOfTables(plan, spec.seed);
    Matrix<float> features;
    for (const SetSource& set : plan.sets) {
        const Attributes table =
            recoded(set.attributes.value(), first.attributes.value().columns, set.path, study.warnings);
        if (const auto note = noteOnMissing(table, set.name)) study.warnings.push_back(*note);
        const Matrix<float> points = coding.pointsOf(table);
        for (std::size_t row = 0; row < points.rows(); ++row) features.appendRow(points.row(row));
    }
    setFeatures(study, std::move(features), coding.names());
    return study;
}

}  // namespace beliefscope
