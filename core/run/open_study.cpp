#include "core/run/open_study.h"

#include <fmt/core.h>

#include "core/run/attack.h"
#include "core/run/class_grouping.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

std::string freeId(const Study& study, const fs::path& file) {
    const auto taken = select(study.samples.ids, study.samples.sets.back().rows());
    std::string id = file.filename().string();
    for (int copy = 2; std::ranges::count(taken, id) > 0; ++copy)
        id = fmt::format("{} ({})", file.filename().string(), copy);
    return id;
}

void addImage(Study& study, const ImageSource& image) {
    const ImageRunner& runner = *imageRunnerOf(study);
    Outputs outputs = runner.runView(runner.viewOf(image));
    if (!outputs.isFinite(0)) throw InputError(image.file, "the model's outputs are NaN or infinite");
    if (!study.outputs().hasFeatures()) outputs.features = Matrix<float>(1, 0);
    std::vector<SampleSet>& sets = study.samples.sets;
    if (sets.back().role != Role::Added) sets.push_back({"added", Role::Added, study.size(), study.size()});
    study.samples.ids.append({freeId(study, image.file)});
    study.samples.images.append({image});
    study.labels.given.append({kUnlabelled});
    study.models.front().outputs.append(std::move(outputs));
    sets.back().end = study.size();
    study.regroup();
}

}  // namespace

Study withAddedImages(Study study, const std::vector<fs::path>& files, bool followsExif, const Job& job) {
    for (std::size_t i = 0; i < files.size(); ++i) {
        job.report({"Judging the added images", i, files.size()});
        try {
            if (imageRunnerOf(study) == nullptr) throw InputError(files[i], "the study has no model that takes images");
            addImage(study,
                     {.file = files[i].string(), .followsExif = followsExif, .stamp = stampOf(files[i].string())});
        } catch (const InputError& error) {
            study.skipped.push_back({"added", files[i].filename().string(), error.what()});
        }
    }
    return study;
}

Study openStudy(const StudySpec& spec, const Job& job, const PartialStudyHandler& onPartial) {
    // A chosen reference set and an attack are applied at the end, so a partial study would not show the final result.
    const PartialStudyHandler whilePrefix =
        spec.referenceSamples.empty() && spec.trainingSamples.empty() && spec.attack == 0 ? onPartial : nullptr;
    // It is read first, so that a bad file fails before a long run.
    const std::optional<GroupFile> listed = spec.groups.empty() ? std::nullopt : std::optional(GroupFile(spec.groups));
    Study study = spec.demo.empty() ? assembleStudy(planFromFiles(spec, job), spec, job, whilePrefix)
                                    : findDemo(spec.demo).open(spec, job, whilePrefix);
    if (!study.hasOutputs()) return study;
    groupClasses(study, listed, job);
    if (spec.attack > 0 && study.needsLabels()) throw UsageError("a backbone has no classes to attack");
    if (spec.attack > 0) study = withAttack(std::move(study), spec.attack, job);
    study = withAddedImages(std::move(study), spec.added, spec.followsExif, job);
    for (const auto& [key, row] : study.rowsOf(spec.trainingSamples)) study.labels.training.push_back(row);
    std::ranges::sort(study.labels.training);
    return withReference(std::move(study), spec.referenceSamples);
}

}  // namespace beliefscope
