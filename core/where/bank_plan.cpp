#include "core/where/bank_plan.h"

namespace beliefscope {

BankPlan planBank(const Analysis& analysis, bool onlyPassing, int scale) {
    const Study& study = *analysis.study;
    const auto usable = [&](Rows rows) {
        std::erase_if(rows, [&](std::size_t row) {
            return !study.image(row).exists() || (onlyPassing && !analysis.pass->isGood(analysis.classOfRow[row]));
        });
        return shuffled(std::move(rows), study.seed);
    };
    BankPlan plan{usable(analysis.run->plan.repeatsIn(study).oneOfEach(study.referenceRows())), {}, scale};
    const std::size_t count = plan.known.size();
    const Rows trained = usable(study.trainingRowsToFit());
    if (onlyPassing) plan.passClasses = analysis.settings.passClasses;
    plan.eligible = plan.known;
    plan.eligible.insert(plan.eligible.end(), trained.begin(), trained.end());
    std::ranges::sort(plan.eligible);
    const bool canSpareEnough = count >= kEnoughCalibrating && count + trained.size() >= kEnoughCalibrating * 3 / 2;
    const std::size_t calibrating =
        canSpareEnough ? std::clamp(count / 3, kEnoughCalibrating, kMostCalibrating) : count / 3;
    plan.calibrating.assign(plan.known.end() - static_cast<std::ptrdiff_t>(calibrating), plan.known.end());
    // A bank of pass classes backs no guarantee, so it can hold its calibrating images too.
    if (!onlyPassing) plan.known.resize(count - calibrating);
    plan.known.insert(plan.known.end(), trained.begin(), trained.end());
    plan.known.resize(std::min(plan.known.size(), kMostImagesInBank));
    // Large images are slow to decode, and each gives many crops.
    for (Rows* rows : {&plan.known, &plan.calibrating}) {
        if (scale > 0) rows->resize(std::min(rows->size(), kEnoughCalibrating));
    }
    return plan;
}

}  // namespace beliefscope
