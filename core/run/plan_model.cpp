#include "core/run/plan_model.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/io/models/model_card.h"
#include "core/io/tables/recoding.h"
#include "core/open/trust.h"
#include "core/run/open_model.h"

namespace beliefscope {
namespace {

bool needsModel(const SetSource& set) {
    return !set.outputs;
}

void requireOneKind(StudyPlan& plan) {
    const SetSource& data = plan.data();
    for (const SetSource& set : plan.sets) {
        const bool isSavedFit = set.role == Role::Reference && plan.savedFit;
        if (isSavedFit || set.attributes.has_value() == data.attributes.has_value()) continue;
        throw InputError((set.attributes ? set : data).path,
                         "this table holds attributes, so every set of the study must; " +
                             (set.attributes ? data : set).path.string() + " does not");
    }
}

void goOnWithoutModel(StudyPlan& plan) {
    const bool isScatter = plan.data().attributes.has_value();
    if (isScatter && plan.savedFit)
        throw InputError(plan.data().path, "this table needs the model that the saved fit was made for");
    for (const SetSource& set : plan.sets) {
        if (!isScatter && needsModel(set) && (plan.model.empty() || set.role == Role::Data))
            throw InputError(set.path,
                             "images need a model to classify them, and none was given. To start from images alone, "
                             "give a backbone, such as an imported facebook/dinov2-small");
        if (needsModel(set) && set.role != Role::Data)
            plan.warnings.push_back(set.name + " is left out: it needs a model.");
    }
    std::erase_if(plan.sets, [](const SetSource& set) { return needsModel(set) && set.role != Role::Data; });
    plan.model.clear();
}

/// Returns the model's fingerprint, or nothing if it must not be loaded.
std::optional<std::string> admit(StudyPlan& plan, const fs::path& model, Trust trust) {
    std::string fingerprint = fingerprintOf(model);
    if (trust == Trust::Given) rememberTrust(fingerprint);
    if (trust == Trust::Given || isTrusted(fingerprint)) return fingerprint;
    if (trust == Trust::Ask || (model == plan.model && !(plan.data().outputs || plan.data().attributes)))
        throw Question(model, "a model is a program, and you have not opened this one before", Question::Topic::Trust);
    plan.warnings.push_back(model.string() + " is not loaded: you have not opened it before.");
    return std::nullopt;
}

void requireLike(const SetSource& set, const Attributes& own, const std::vector<Attributes::Column>& columns,
                 const fs::path& data) {
    if (own.columns.size() != columns.size())
        throw InputError(set.path, fmt::format("it has {} attributes, and {} has {}", own.columns.size(), data.string(),
                                               columns.size()));
    if (isInAnotherOrder(own.columns, columns))
        throw InputError(set.path, "it has the columns of " + data.string() + ", but in another order");
    for (const Attributes::Column& column : own.columns) {
        if (!column.levels.empty()) throw InputError(set.path, column.name + " holds words, and a model takes numbers");
    }
}

std::shared_ptr<const Classifier> openForRows(const StudyPlan& plan, const fs::path& model, const StudySpec& spec) {
    const std::size_t width = plan.data().attributes.value().values.columns();
    return openClassifier(model, {.inputShapes = {{static_cast<std::int64_t>(width)}},
                                  .device = spec.device,
                                  .expectedClasses = static_cast<int>(plan.classes.names.size()),
                                  .output = spec.modelOutput,
                                  .use = plan.use});
}

void prepareRows(StudyPlan& plan) {
    const std::vector<Attributes::Column> ofData = plan.data().attributes.value().columns;
    for (SetSource& set : plan.sets) {
        if (!set.attributes) continue;
        if (plan.columns.empty()) requireLike(set, *set.attributes, ofData, plan.data().path);
        if (!plan.columns.empty()) set.attributes = recoded(*set.attributes, plan.columns, set.path, plan.warnings);
    }
}

void requireSameClasses(const fs::path& model, const ModelCard& card, int classCount, StudyPlan& plan) {
    const std::vector<std::string>& names = plan.classes.names;
    if (classCount != std::ssize(names))
        throw InputError(model, fmt::format("it has {} classes, and the first model has {}", classCount, names.size()));
    if (card.classes.names.empty() || card.classes.names == names) return;
    if (std::ranges::is_permutation(card.classes.names, names))
        throw InputError(model, "it has the classes of the first model, but in another order");
    plan.warnings.push_back(model.string() + " names its classes otherwise. They are taken to be the same, in order.");
}

LiveModel openMember(StudyPlan& plan, const fs::path& model, const std::string& fingerprint, const LiveModel& first,
                     const StudySpec& spec) {
    const ModelCard card = readModelCard(model);
    LiveModel run{.fingerprint = fingerprint};
    if (first.forRows) {
        if (card.columns != plan.columns)
            throw InputError(model, "it was trained on other columns than the first model");
        run.forRows = openForRows(plan, model, spec);
    } else {
        StudyPlan own{
            .model = model,
            .preprocessing = spec.preprocessing.orElse(card.preprocessing).orElse(first.forImages->preprocessing()),
            .classes = plan.classes};
        run.forImages = std::make_shared<const ImageRunner>(own, spec, spec.usesCache ? fingerprint : "");
        plan.warnings.insert(plan.warnings.end(), own.warnings.begin(), own.warnings.end());
    }
    requireSameClasses(model, card, run.network()->example.classCount(), plan);
    return run;
}

/// Loads the model of a study of saved outputs. Only added and altered images need it.
std::shared_ptr<const ImageRunner> openSpareRunner(StudyPlan& plan, const StudySpec& spec) try {
    auto runner = std::make_shared<const ImageRunner>(plan, spec, "");
    const Outputs& saved = *plan.data().outputs;
    const Outputs& own = runner->network().example;
    if (own.classCount() == saved.classCount() && own.fromProbabilities == saved.fromProbabilities &&
        (!saved.hasFeatures() || own.features.columns() == saved.features.columns()))
        return runner;
    throw InputError(plan.model, "its outputs are not like the saved ones");
} catch (const InputError& error) {
    plan.warnings.push_back(fmt::format("The model is not used. {}.", error.what()));
    return nullptr;
}

}  // namespace

LiveModel openPlanModel(StudyPlan& plan, const StudySpec& spec, const Job& job) {
    requireOneKind(plan);
    if (!plan.model.empty()) job.report({"Loading the model"});
    // A demo's model ships with the program, so it needs no trust.
    const auto fingerprint = plan.model.empty()  ? std::nullopt
                             : spec.demo.empty() ? admit(plan, plan.model, spec.trust)
                                                 : "";
    if (!fingerprint) {
        goOnWithoutModel(plan);
        return {};
    }
    if (plan.data().attributes) {
        prepareRows(plan);
        return {.forRows = openForRows(plan, plan.model, spec), .fingerprint = *fingerprint};
    }
    if (std::ranges::none_of(plan.sets, needsModel))
        return {.forImages = openSpareRunner(plan, spec), .fingerprint = *fingerprint};
    return {.forImages = std::make_shared<const ImageRunner>(plan, spec, spec.usesCache ? *fingerprint : ""),
            .fingerprint = *fingerprint};
}

void openMoreModels(StudyPlan& plan, const StudySpec& spec, Runner& runner, Study& study, const Job& job) {
    if (plan.isBackbone()) return;
    for (const fs::path& model : spec.moreModels) {
        job.report({"Loading " + model.filename().string()});
        const auto fingerprint = admit(plan, model, spec.trust);
        if (!fingerprint) continue;
        runner.models.push_back(openMember(plan, model, *fingerprint, runner.models.front(), spec));
        study.models.push_back({.name = model.filename().string(), .classes = plan.classes.names});
    }
}

int commonClassCount(const StudyPlan& plan, const LiveModel& model) {
    const SetSource& first = plan.sets.front();
    const int count = model.network() != nullptr ? model.network()->example.classCount()
                      : first.outputs            ? first.outputs->classCount()
                                                 : 0;
    std::size_t samples = 0;
    for (const SetSource& set : plan.sets) {
        samples += set.ids.size();
        if (!set.outputs || set.outputs->classCount() == count) continue;
        throw InputError(set.path, fmt::format("it has {} classes, and {} has {}", set.outputs->classCount(),
                                               (model.network() != nullptr ? plan.model : first.path).string(), count));
    }
    requireWithinLimits(plan.data().path, samples, count);
    return count;
}

}  // namespace beliefscope
