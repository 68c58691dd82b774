#include "core/open/fit_reader.h"

#include "core/io/arrays/npz.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/models/prior_json.h"
#include "core/methods/catalogue.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace {

SavedFit fitFrom(const Json& json) {
    if (json.at("version").get<int>() > kSavedFitVersion) throw UsageError("a later BeliefScope saved this fit");
    SavedFit fit{.settings = settingsFrom(json.at("settings")),
                 .seed = json.at("seed").get<std::uint64_t>(),
                 .fingerprint = json.value("model", ""),
                 .preprocessing = preprocessingFrom(json.value("preprocessing", Json::object())),
                 .prior = priorIn(json),
                 .check = json.value("check", std::vector<double>()),
                 .trainingSamples = json.value("training_samples", std::size_t{0}),
                 .addedClasses = std::max(0, json.value("added_classes", 0))};
    if (json["version"].get<int>() < 2) fit.settings = withFirstFormatFit(fit.settings);
    if (has(json, "threshold")) fit.threshold = json["threshold"].get<double>();
    fit.passes = passesFor(findMethod(fit.settings.method), fit.settings.parametersOf(fit.settings.method), fit.seed);
    return fit;
}

}  // namespace

SavedFit readSavedFit(const fs::path& file) {
    const NpzReader archive(file);
    const auto description = archive.read("fit");
    if (!description || !description->isText() || description->texts().size() != 1)
        throw InputError(file, "this is not a saved fit; one is written with --save-fit");
    SavedFit fit = readJson(file, description->texts().front(), fitFrom);
    if (const auto passes = archive.read("passes"); passes && passes->shape().size() == 2)
        fit.summaries = {passes->shape()[0], passes->shape()[1], passes->numbers<float>()};
    return fit;
}

SavedOutputs readOutputsOfFit(const fs::path& file, const SavedFit& fit) {
    SavedOutputs saved = readSavedOutputs(file);
    if (!fit.summaries.empty() &&
        (fit.summaries.rows() != saved.outputs.size() ||
         fit.summaries.columns() != saved.outputs.logits.columns() + PassTally::kExtraColumns))
        throw InputError(file, "its passes do not match its outputs");
    if (fit.trainingSamples >= saved.outputs.size())
        throw InputError(file, "all its samples are training samples, so it has no reference set");
    return saved;
}

void takeSavedFit(StudyPlan& plan, const StudySpec& spec) {
    const auto fit = std::make_shared<const SavedFit>(readSavedFit(spec.fit));
    SavedOutputs saved = readOutputsOfFit(spec.fit, *fit);
    SetSource reference{.name = spec.fit.stem().string(),
                        .role = Role::Reference,
                        .path = spec.fit,
                        .labels = std::move(saved.labels),
                        .classes = std::move(saved.classes)};
    reference.numberSamples(saved.outputs.size());
    reference.outputs = std::move(saved.outputs);
    std::erase_if(plan.sets, [](const SetSource& set) { return set.role == Role::Reference; });
    plan.sets.insert(plan.sets.begin(), std::move(reference));
    plan.preprocessing = plan.preprocessing.orElse(fit->preprocessing);
    if (!plan.prior) plan.prior = fit->prior;
    plan.savedFit = fit;
}

void requireSameModel(const StudyPlan& plan, const std::string& fingerprint, const Preprocessing* steps) {
    const SavedFit& fit = *plan.savedFit;
    const fs::path& file = plan.sets.front().path;
    if (!fit.fingerprint.empty() && !fingerprint.empty() && fingerprint != fit.fingerprint)
        throw InputError(file, "this fit was made for another model than " + plan.model.string());
    if (steps != nullptr && fit.preprocessing.size && steps->description() != fit.preprocessing.description())
        throw InputError(file, "this fit was made for other preprocessing: " + fit.preprocessing.description());
}

}  // namespace beliefscope
