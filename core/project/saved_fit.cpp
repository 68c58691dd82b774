#include "core/project/saved_fit.h"

#include <fmt/core.h>

#include <cmath>

#include "core/io/arrays/npz.h"
#include "core/io/arrays/saved_outputs.h"
#include "core/io/images/preprocessing_json.h"
#include "core/io/models/prior_json.h"
#include "core/methods/catalogue.h"
#include "core/run/image_runner.h"
#include "core/run/pass_store.h"
#include "core/study/settings_json.h"

namespace beliefscope {
namespace fs = std::filesystem;
namespace {

constexpr int kVersion = 1;
constexpr std::size_t kMostChecked = 64;

Json describe(const Analysis& analysis, double rejectShare, const Rows& rows) {
    const ModelRun& model = analysis.study->model();
    Json json{{"version", kVersion},
              {"settings", settingsJson(analysis.settings)},
              {"seed", analysis.study->seed},
              {"model", model.fingerprint},
              {"preprocessing", toJson(model.runner ? model.runner->preprocessing() : Preprocessing())}};
    addPrior(json, model.prior);
    // JSON has no infinity, which is what rejects all or nothing.
    constexpr double kLargest = std::numeric_limits<double>::max();
    if (rejectShare > 0 || analysis.threshold)
        json["threshold"] = std::clamp(analysis.rejectPoint(rejectShare).threshold, -kLargest, kLargest);
    if (analysis.run->basis != FitBasis::CrossFit)
        json["check"] =
            select(analysis.decisions.uncertainty(), std::span(rows).first(std::min(kMostChecked, rows.size())));
    return json;
}

SavedFit fitFrom(const Json& json) {
    if (json.at("version").get<int>() > kVersion) throw UsageError("a later BeliefScope saved this fit");
    SavedFit fit{.settings = settingsFrom(json.at("settings")),
                 .seed = json.at("seed").get<std::uint64_t>(),
                 .fingerprint = json.value("model", ""),
                 .preprocessing = preprocessingFrom(json.value("preprocessing", Json::object())),
                 .prior = priorIn(json),
                 .check = json.value("check", std::vector<double>())};
    if (has(json, "threshold")) fit.threshold = json["threshold"].get<double>();
    fit.passes = passesFor(findMethod(fit.settings.method), fit.settings.parametersOf(fit.settings.method), fit.seed);
    return fit;
}

/// A few may differ on another machine, where rounding moves a sample from one set to the next.
bool passesCheck(const std::vector<double>& check, const std::vector<double>& uncertainty) {
    std::size_t differing = 0;
    for (std::size_t i = 0; i < std::min(check.size(), uncertainty.size()); ++i)
        differing += std::abs(check[i] - uncertainty[i]) > 1e-4 * std::abs(check[i]) + 1e-9 ? 1 : 0;
    return differing <= check.size() / 16;
}

}  // namespace

void saveFit(const Analysis& analysis, double rejectShare, const fs::path& file) {
    const Study& study = *analysis.study;
    if (study.model().isTable)
        throw InputError(file,
                         "a table of attributes has no fit without a model; name it as the reference set instead");
    if (!study.isComplete)
        throw InputError(file, "the network has not run to the end, so there is no whole fit to save");
    const Rows rows = study.inDomainRows(study.reference() != nullptr ? *study.reference() : study.data());
    std::map<std::string, NpyArray> others{
        {"fit", NpyArray::of(std::vector{describe(analysis, rejectShare, rows).dump()})}};
    if (analysis.run->passes.kind != Passes::Kind::None)
        others.emplace("passes", NpyArray::of(study.passes->of(study, analysis.run->passes, {}).select(rows)));
    writeSavedOutputs(
        file, {.outputs = study.outputs().select(rows), .labels = select(study.labels, rows), .classes = study.classes},
        std::move(others));
}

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

void useSavedFit(Project& project, const fs::path& file) {
    const SavedFit fit = readSavedFit(file);
    project.spec.fit = file;
    project.spec.seed = fit.seed;
    project.spec.referenceSamples.clear();
    project.settings = fit.settings;
    project.rejectShare = 0;
}

void takeSavedFit(StudyPlan& plan, const StudySpec& spec) {
    const auto fit = std::make_shared<const SavedFit>(readSavedFit(spec.fit));
    SavedOutputs saved = readSavedOutputs(spec.fit);
    if (!fit->summaries.empty() &&
        (fit->summaries.rows() != saved.outputs.size() ||
         fit->summaries.columns() != saved.outputs.logits.columns() + PassTally::kExtraColumns))
        throw InputError(spec.fit, "its passes do not match its outputs");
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

void requireSameModel(const StudyPlan& plan, const std::string& fingerprint, const ImageRunner* runner) {
    const SavedFit& fit = *plan.savedFit;
    const fs::path& file = plan.sets.front().path;
    if (!fit.fingerprint.empty() && !fingerprint.empty() && fingerprint != fit.fingerprint)
        throw InputError(file, "this fit was made for another model than " + plan.model.string());
    if (runner != nullptr && fit.preprocessing.size &&
        runner->preprocessing().description() != fit.preprocessing.description())
        throw InputError(file, "this fit was made for other preprocessing: " + fit.preprocessing.description());
}

std::optional<std::string> whyFitDiffers(const Analysis& analysis) {
    const auto& fit = analysis.study->savedFit;
    if (!fit) return std::nullopt;
    const std::string cost = fit->threshold ? ", so its threshold is not applied." : ".";
    if (!analysis.settings.decidesLike(fit->settings) || analysis.study->seed != fit->seed)
        return "The method, rule, goal or seed is not that of the saved fit" + cost;
    if (passesCheck(fit->check, analysis.decisions.uncertainty())) return std::nullopt;
    return "The saved fit does not come out as it did when it was saved" + cost;
}

}  // namespace beliefscope
