#include "core/project/saved_fit.h"

#include "core/io/arrays/saved_outputs.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/models/prior_json.h"
#include "core/open/fit_reader.h"
#include "core/run/runner.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostChecked = 64;

Json describe(const Analysis& analysis, double rejectShare, const Rows& rows) {
    const ModelOutputs& model = analysis.study->model();
    const ImageRunner* runner = imageRunnerOf(*analysis.study);
    Json json{{"version", kSavedFitVersion},
              {"settings", settingsJson(analysis.settings)},
              {"seed", analysis.study->seed},
              {"model", model.fingerprint},
              {"added_classes", model.addedClasses},
              {"preprocessing", toJson(runner != nullptr ? runner->preprocessing() : Preprocessing())}};
    addPrior(json, model.prior);
    if (const auto threshold = analysis.thresholdFor(rejectShare)) json["threshold"] = *threshold;
    if (analysis.run->basis != FitBasis::CrossFit)
        json["check"] =
            select(analysis.decisions.uncertainty(), std::span(rows).first(std::min(kMostChecked, rows.size())));
    return json;
}

}  // namespace

void saveFit(const Analysis& analysis, double rejectShare, const fs::path& file, const std::string& fingerprint) {
    const Study& study = *analysis.study;
    if (!study.hasLogits())
        throw InputError(file,
                         "a table of attributes has no fit without a model; name it as the reference set instead");
    if (!study.isComplete)
        throw InputError(file, "the network has not run to the end, so there is no whole fit to save");
    if (analysis.run->passes.kind == Passes::Kind::Patches)
        throw InputError(file, analysis.method().title + " needs the reference images, so its fit cannot be saved");
    Rows rows = study.referenceRows();
    if (rows.empty()) throw InputError(file, "every sample was trained on, so there is none to calibrate a fit on");
    Json description = describe(analysis, rejectShare, rows);
    if (!fingerprint.empty()) description["model"] = fingerprint;
    const Rows training = study.trainingRowsToFit();
    description["training_samples"] = training.size();
    rows.insert(rows.end(), training.begin(), training.end());
    std::map<std::string, NpyArray> others{{"fit", NpyArray::of(std::vector{description.dump()})}};
    if (analysis.run->passes.kind != Passes::Kind::None)
        others.emplace("passes", NpyArray::of(study.runner->passes->of(study, analysis.run->passes, {}).select(rows)));
    writeSavedOutputs(
        file, {.outputs = study.outputs().select(rows), .labels = study.labelsOf(rows), .classes = study.classes()},
        std::move(others));
}

void useSavedFit(Project& project, const fs::path& file) {
    const SavedFit fit = readSavedFit(file);
    project.spec.fit = file;
    project.spec.seed = fit.seed;
    project.spec.referenceSamples.clear();
    project.settings = fit.settings;
    project.rejectShare = 0;
}

}  // namespace beliefscope
