#include "core/study/fit_plan.h"

#include <array>

namespace beliefscope {
namespace {

/// Reorders the rows so that each half of them holds half of every class.
Rows stratified(Rows rows, const Study& study) {
    std::ranges::stable_sort(rows, {}, [&](std::size_t row) { return study.label(row); });
    std::array<Rows, 2> halves;
    for (std::size_t i = 0; i < rows.size(); ++i) halves[(i + 1) % 2].push_back(rows[i]);
    rows = shuffled(std::move(halves[0]), study.seed);
    rows.insert(rows.end(), halves[1].begin(), halves[1].end());
    return rows;
}

}  // namespace

const Repeats& LazyRepeats::of(const Study& study, const Job& job) {
    const std::scoped_lock lock(mutex_);
    return found_ ? *found_ : found_.emplace(findRepeats(study.outputs(), study.referenceRows(), job));
}

const Repeats& FitPlan::repeatsIn(const Study& study, const Job& job) const {
    static const Repeats none;
    return repeats ? repeats->of(study, job) : none;
}

FitPlan fitPlanFor(const Settings& settings, std::shared_ptr<LazyRepeats> known) {
    FitPlan plan{settings.needsCalibration() ? FitShare::Half : FitShare::Whole, settings.isByClass};
    if (settings.groupsRepeats) plan.repeats = known ? std::move(known) : std::make_shared<LazyRepeats>();
    return plan;
}

ReferenceSplit splitReference(const Study& study, const FitPlan& plan, bool learns, const Job& job) {
    Rows rows = study.referenceRows();
    Rows heldOut;
    if (plan.share == FitShare::Half) {
        rows = shuffled(plan.repeatsIn(study, job).oneOfEach(rows), study.seed);
        if (plan.isByClass) rows = stratified(std::move(rows), study);
        heldOut.assign(rows.begin() + (learns ? std::ssize(rows) / 2 : 0), rows.end());
        rows.resize(rows.size() - heldOut.size());
    }
    if (!learns) return {{}, heldOut};
    std::ranges::copy(study.trainingRowsToFit(), std::back_inserter(rows));
    return {rows, heldOut};
}

}  // namespace beliefscope
