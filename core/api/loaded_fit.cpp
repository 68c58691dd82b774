#include "core/api/beliefscope/loaded_fit.h"

#include "core/api/conversions.h"
#include "core/methods/catalogue.h"
#include "core/open/fit_reader.h"
#include "core/study/goal_thresholds.h"
#include "core/study/pass_rule.h"

namespace beliefscope {
namespace {

/// Returns a study that has nothing but the fit's reference set.
Study referenceStudyOf(const fs::path& file, const SavedFit& fit) {
    SavedOutputs saved = readOutputsOfFit(file, fit);
    const std::size_t size = saved.outputs.size();
    if (std::ssize(saved.classes) != saved.outputs.classCount() || saved.classes.size() < 2)
        throw InputError(file, "it does not name a class for each logit");
    saved.labels.resize(size, kUnlabelled);
    Study study{.seed = fit.seed};
    study.samples.ids.append(std::vector<std::string>(size));
    study.sets = {{.role = Role::Reference, .end = size}};
    study.labels.given.append(std::move(saved.labels));
    study.labels.training = rowRange(size - fit.trainingSamples, size);
    study.models.push_back({.classes = std::move(saved.classes), .outputs = std::move(saved.outputs)});
    return study;
}

}  // namespace

struct LoadedFit::Fit {
    explicit Fit(const fs::path& file) : saved(readSavedFit(file)) {
        const Settings& settings = saved.settings;
        if (settings.method != Settings().method)
            throw InputError(file, "its method is " + findMethod(settings.method).title +
                                       ", and the library has only calibrated belief");
        const Study study = referenceStudyOf(file, saved);
        if (const auto why = whyNoPassRule(settings, study)) throw InputError(file, *why);
        classes = study.classes();
        featureCount = study.outputs().features.columns();

        const FitPlan plan = fitPlanFor(settings);
        const ReferenceSplit split = splitReference(study, plan, true);
        method = findMethod(settings.method)
                     .fit({.outputs = study.outputs(),
                           .labels = study.allLabels(),
                           .rows = split.fitted,
                           .classNames = classes,
                           .parameters = settings.parametersOf(settings.method),
                           .seed = saved.seed,
                           .heldOut = split.heldOut,
                           .repeats = plan.repeatsIn(study),
                           .isByClass = plan.isByClass,
                           .training = study.labels.training,
                           .addedClasses = saved.addedClasses});

        Assessment own = blankAssessment(*method, study.outputs(), study.size());
        assessInto(own, *method, study.outputs(), rowRange(0, study.size()), {});
        choose =
            prepareRule(settings, study.classCount(), conformalThresholds(settings, study, split.heldOut, own.beliefs));
        Decisions decisions = decide(own.beliefs, choose);
        risk = riskThresholds(settings, study, split.heldOut, decisions);
        if (!saved.isReproducedBy(fromClassThresholds(std::move(decisions), settings, risk).uncertainty()))
            throw InputError(file, "the fit does not come out as it did when it was saved");
        if (!settings.passClasses.empty()) pass = passRuleFor(settings, study, plan);
    }

    SavedFit saved;
    std::vector<std::string> classes;
    std::size_t featureCount = 0;
    std::unique_ptr<FittedMethod> method;
    Chooser choose;
    std::vector<RiskThreshold> risk;
    std::optional<PassRule> pass;
};

LoadedFit::LoadedFit(const std::filesystem::path& file) : fit_(std::make_shared<const Fit>(file)) {}

const std::vector<std::string>& LoadedFit::classes() const {
    return fit_->classes;
}

std::size_t LoadedFit::featureCount() const {
    return fit_->featureCount;
}

Ruling LoadedFit::judge(std::span<const float> logits, std::span<const float> features) const {
    require(logits.size() == classes().size() && features.size() == featureCount(),
            "the sample is not as wide as the fit's reference set");
    const Assessment assessment = fit_->method->assess(outputsOf(1, logits, features));
    const Decisions decisions =
        fromClassThresholds(decide(assessment.beliefs, fit_->choose), fit_->saved.settings, fit_->risk);
    const auto& threshold = fit_->saved.threshold;
    Ruling ruling{nestedBeliefOf(assessment, decisions.set(0)),
                  threshold && decisions.uncertainty().front() > *threshold};
    if (const auto& pass = fit_->pass)
        ruling.passes = pass->passes(pass->logOddsFor(logits), verdictOf(decisions.set(0).size(), logits.size()));
    return ruling;
}

}  // namespace beliefscope
