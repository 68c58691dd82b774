#pragma once

#include "core/run/image_runner.h"

namespace beliefscope {

/// A plan's model, opened as its sets need it. Both are empty where none is needed, or none may be loaded.
struct PlanModel {
    std::shared_ptr<const ImageRunner> runner;
    /// For tables of attributes.
    std::shared_ptr<const Classifier> forRows;
    std::string fingerprint;

    const Classifier* network() const { return runner ? &runner->network() : forRows.get(); }
};

/// Where trust is withheld, the sets that need the model are taken out of the plan, unless the data is one of them.
PlanModel openPlanModel(StudyPlan& plan, const StudySpec& spec, const Job& job);

/// The spec's further models, for a plan whose classes are settled. Throws InputError for one that is unlike `first`.
std::vector<ModelRun> openMoreModels(StudyPlan& plan, const PlanModel& first, const StudySpec& spec, const Job& job);

/// Throws InputError unless the model and all saved outputs agree on it. 0 for attributes with no model.
int commonClassCount(const StudyPlan& plan, const PlanModel& model);

}  // namespace beliefscope
