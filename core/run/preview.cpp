#include "core/run/preview.h"

#include "core/base/statistics.h"
#include "core/run/network_view.h"
#include "core/run/plan_model.h"

namespace beliefscope {
namespace {

constexpr std::size_t kRowsShown = 4;
constexpr std::size_t kViewsShown = 4;

std::optional<TablePreview> previewTable(const StudySpec& spec) {
    const bool isLabelFile = isTableName(spec.labels);
    const fs::path& file = isLabelFile ? spec.labels : spec.data;
    if (!isTableName(file) || fs::is_directory(file)) return std::nullopt;
    const TextTable table(file);
    TablePreview preview{

        .layout = layOut(table, spec.table.classColumn, isLabelFile ? TablePurpose::Labels : TablePurpose::Samples,
                         classNamesOf(spec)),
        .isLabelFile = isLabelFile};
    preview.rows.resize(std::min(table.rows(), kRowsShown));
    for (std::size_t c = 0; c < table.columns(); ++c) {
        preview.names.push_back(table.nameOf(c));
        const bool isNamedAlone =
            !table.header(c).empty() && std::count(preview.names.begin(), preview.names.end(), table.header(c)) == 1;
        preview.choices.push_back(isNamedAlone ? table.header(c) : std::to_string(c + 1));
        for (std::size_t row = 0; row < preview.rows.size(); ++row) preview.rows[row].emplace_back(table.cell(row, c));
    }
    return preview;
}

void addViews(StudyPreview& preview, const SetSource& data, const ImageRunner& runner, const Job& job) {
    const std::size_t count = std::min(kViewsShown, data.images.size());
    for (std::size_t i = 0; i < count; ++i) {
        try {
            const Image view = runner.viewOf(data.images[i * data.images.size() / count]);
            job.throwIfStopped();
            const Outputs outputs = runner.runView(view);
            preview.views.push_back(
                {view, outputs.classCount() > 0 ? preview.classes[argmax(outputs.logits.row(0))] : ""});
        } catch (const InputError& error) {
            preview.warnings.emplace_back(error.what());
        }
    }
}

void fill(StudyPreview& preview, const StudySpec& spec, const Job& job) {
    preview.table = previewTable(spec);
    StudyPlan plan = planFromFiles(spec, job);
    preview.samples = plan.data().ids.size();
    // A head is trained on the data, so the test split alone would be the wrong data for it.
    if (!plan.isBackbone()) preview.splits = splitSetsOf(plan.data());
    preview.kind = plan.data().outputs      ? TableKind::Logits
                   : plan.data().attributes ? TableKind::Attributes
                                            : TableKind::Images;
    const LiveModel model = openPlanModel(plan, spec, job);
    if (model.network() != nullptr) preview.outputChoices = model.network()->outputChoices;
    preview.labelling = labelSets(plan, commonClassCount(plan, model), spec);
    preview.classes = plan.classes.names;
    preview.warnings = plan.warnings;
    if (!model.forImages) return;
    preview.preprocessing = describePreprocessing(plan, *model.forImages);
    if (const auto warning = warningAboutCrop(plan.data().images, model.forImages->preprocessing()))
        preview.warnings.insert(preview.warnings.begin(), *warning);
    addViews(preview, plan.data(), *model.forImages, job);
}

}  // namespace

StudyPreview previewStudy(const StudySpec& spec, const Job& job) {
    return previewBy([&](StudyPreview& preview) { fill(preview, spec, job); });
}

StudyPreview previewBy(const std::function<void(StudyPreview&)>& fillIn) {
    StudyPreview preview;
    try {
        fillIn(preview);
    } catch (const Cancelled&) {
        throw;
    } catch (const Question& question) {
        preview.problem = question.what();
        preview.question = question.topic;
        preview.outputChoices = question.choices;
    } catch (const std::exception& error) {
        preview.problem = error.what();
    }
    return preview;
}

}  // namespace beliefscope
