#include "core/study/plan_model.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/study/trust.h"

namespace beliefscope {
namespace {

bool needsModel(const SetSource& set) {
    return !set.outputs;
}

void requireOneKind(StudyPlan& plan) {
    const SetSource& data = plan.data();
    for (const SetSource& set : plan.sets) {
        if (set.attributes.has_value() == data.attributes.has_value()) continue;
        throw InputError((set.attributes ? set : data).path,
                         "this table holds attributes, so every set of the study must; " +
                             (set.attributes ? data : set).path.string() + " does not");
    }
}

void goOnWithoutModel(StudyPlan& plan) {
    const bool isScatter = plan.data().attributes.has_value();
    for (const SetSource& set : plan.sets) {
        if (!isScatter && needsModel(set) && (plan.model.empty() || set.role == Role::Data))
            throw InputError(set.path, "images need a model to classify them, and none was given");
        if (needsModel(set) && set.role != Role::Data)
            plan.warnings.push_back(set.name + " is left out: it needs a model.");
    }
    std::erase_if(plan.sets, [](const SetSource& set) { return needsModel(set) && set.role != Role::Data; });
    plan.model.clear();
}

/// Returns the model's fingerprint, or nothing where it must not be loaded.
std::optional<std::string> admit(StudyPlan& plan, Trust trust) {
    std::string fingerprint = fingerprintOf(plan.model);
    if (trust == Trust::Given) rememberTrust(fingerprint);
    if (trust == Trust::Given || isTrusted(fingerprint)) return fingerprint;
    if (trust == Trust::Ask || !(plan.data().outputs || plan.data().attributes))
        throw Question(plan.model, "a model is a program, and you have not opened this one before",
                       Question::Topic::Trust);
    plan.warnings.push_back(plan.model.string() + " is not loaded: you have not opened it before.");
    return std::nullopt;
}

Network openForRows(const StudyPlan& plan, const StudySpec& spec) {
    const auto& columns = plan.data().attributes->columns;
    for (const SetSource& set : plan.sets) {
        if (set.attributes->columns.size() != columns.size()) {
            throw InputError(set.path,
                             fmt::format("it has {} attributes, and {} has {}", set.attributes->columns.size(),
                                         plan.data().path.string(), columns.size()));
        }
        const auto isSame = [](const Attributes::Column& a, const Attributes::Column& b) { return a.name == b.name; };
        const auto own = set.attributes->columns.begin();
        if (!std::equal(columns.begin(), columns.end(), own, isSame) &&
            std::is_permutation(columns.begin(), columns.end(), own, isSame))
            throw InputError(set.path, "it has the columns of " + plan.data().path.string() + ", but in another order");
        for (const Attributes::Column& column : set.attributes->columns) {
            if (!column.levels.empty())
                throw InputError(set.path, column.name + " holds words, and a model takes numbers");
        }
    }
    return Network::open(plan.model, {.inputShapes = {{std::ssize(columns)}},
                                      .device = spec.device,
                                      .expectedClasses = static_cast<int>(plan.classes.names.size()),
                                      .output = spec.modelOutput});
}

/// Saved outputs do not need it, but dropped and altered images do.
std::shared_ptr<const ImageRunner> openSpareRunner(StudyPlan& plan, const StudySpec& spec) try {
    auto runner = std::make_shared<const ImageRunner>(plan, spec, "");
    const Outputs& saved = *plan.data().outputs;
    const Outputs& own = runner->network().example();
    if (own.classCount() == saved.classCount() && own.fromProbabilities == saved.fromProbabilities &&
        (!saved.hasFeatures() || own.features.columns() == saved.features.columns())) {
        return runner;
    }
    throw InputError(plan.model, "its outputs are not like the saved ones");
} catch (const InputError& error) {
    plan.warnings.push_back(fmt::format("The model is not used. {}.", error.what()));
    return nullptr;
}

}  // namespace

PlanModel openPlanModel(StudyPlan& plan, const StudySpec& spec, const Job& job) {
    requireOneKind(plan);
    if (!plan.model.empty()) job.report({"Loading the model"});
    // A demo's model ships with the program.
    const auto fingerprint = plan.model.empty() ? std::nullopt : spec.demo.empty() ? admit(plan, spec.trust) : "";
    if (!fingerprint) {
        goOnWithoutModel(plan);
        return {};
    }
    if (plan.data().attributes) return {.forRows = openForRows(plan, spec)};
    if (std::none_of(plan.sets.begin(), plan.sets.end(), needsModel)) return {openSpareRunner(plan, spec)};
    return {std::make_shared<const ImageRunner>(plan, spec, spec.usesCache ? *fingerprint : "")};
}

int commonClassCount(const StudyPlan& plan, const PlanModel& model) {
    const SetSource& first = plan.sets.front();
    const int count = model.network() != nullptr ? model.network()->classCount()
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
