#include "core/run/added_images.h"

#include <fmt/core.h>

#include "core/run/image_runner.h"
#include "core/run/pass_store.h"

namespace beliefscope {
namespace {

Study withRows(Study study, const Rows& rows) {
    study.ids = select(study.ids, rows);
    study.labels = select(study.labels, rows);
    study.images = select(study.images, rows);
    if (!study.points.empty()) study.points = study.points.select(rows);
    study.attributes.values = study.attributes.values.select(rows);
    study.models.front().outputs = study.outputs().select(rows);
    study.savedFit.reset();
    if (study.passes) study.passes = std::make_shared<PassStore>();
    for (Category& category : study.categories) {
        Category moved(category.name());
        for (std::size_t i = 0; i < rows.size(); ++i) moved.set(i, category.at(rows[i]));
        category = std::move(moved);
    }
    return study;
}

std::string freeId(const Study& study, const std::filesystem::path& file) {
    const auto first = study.ids.begin() + static_cast<std::ptrdiff_t>(study.sets.back().begin);
    std::string id = file.filename().string();
    for (int copy = 2; std::find(first, study.ids.end(), id) != study.ids.end(); ++copy)
        id = fmt::format("{} ({})", file.filename().string(), copy);
    return id;
}

void addImage(Study& study, const ImageSource& image) {
    const ImageRunner& runner = *study.model().runner;
    Outputs outputs = runner.runView(runner.viewOf(image));
    if (!outputs.isFinite(0)) throw InputError(image.file, "the model's outputs are NaN or infinite");
    if (!study.outputs().hasFeatures()) outputs.features = Matrix<float>(1, 0);
    if (study.sets.back().role != Role::Added) study.sets.push_back({"added", Role::Added, study.size(), study.size()});
    study.ids.push_back(freeId(study, image.file));
    study.labels.push_back(kUnlabelled);
    study.images.push_back(image);
    study.models.front().outputs.append(outputs, 0);
    study.sets.back().end = study.size();
}

}  // namespace

Study withReference(const Study& study, const std::vector<std::string>& keys) {
    std::vector<bool> isChosen(study.size());
    Rows rows;
    for (const auto& [key, row] : study.rowsOf(keys)) {
        if (study.labels[row] != kOutOfDomain) isChosen[row] = true;
    }
    for (std::size_t row = 0; row < study.size(); ++row) {
        if (isChosen[row]) rows.push_back(row);
    }
    if (rows.empty())
        throw InputError("the selection holds no sample of the model's classes, so it cannot be the reference set");
    std::vector<SampleSet> sets{{"selection", Role::Reference, 0, rows.size()}};
    std::vector<std::string> referenceKeys;
    for (const std::size_t row : rows) referenceKeys.push_back(study.keyOf(row));
    for (const SampleSet& set : study.sets) {
        if (set.role == Role::Reference) continue;
        const std::size_t begin = rows.size();
        for (const std::size_t row : set.rows()) {
            if (!isChosen[row]) rows.push_back(row);
        }
        if (rows.size() > begin) sets.push_back({set.name, set.role, begin, rows.size(), set.path});
    }
    if (sets.size() == 1 || sets[1].role != Role::Data)
        throw InputError("the selection holds all the data, and some must be left to examine");
    Study result = withRows(study, rows);
    result.sets = std::move(sets);
    result.referenceKeys = std::move(referenceKeys);
    result.warnings.push_back(fmt::format(
        "The reference set is a selection of {} samples. Whatever is unlike them may look unknown, so they should be "
        "typical, and not just the easy ones.",
        result.referenceKeys.size()));
    return result;
}

Study withAddedImages(Study study, const std::vector<std::filesystem::path>& files, bool followsExif, const Job& job) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        job.report({"Judging the added images", i, files.size()});
        try {
            if (!study.model().runner) throw InputError(files[i], "the study has no model that takes images");
            addImage(study, {.file = files[i].string(), .followsExif = followsExif});
        } catch (const InputError& error) {
            study.skipped.push_back({"added", files[i].filename().string(), error.what()});
        }
    }
    return study;
}

}  // namespace beliefscope
