#include "core/study/study_checks.h"

#include <fmt/core.h>

#include <cmath>

namespace beliefscope {
namespace {

bool isNearChance(const Accuracy& accuracy, int classCount) {
    const double chance = 1.0 / classCount;
    return accuracy.labelled >= 20 && accuracy.share() < chance + 0.15 * (1 - chance);
}

/// Returns whether the gap is both large (half the errors, or ten points) and beyond noise (three standard errors).
bool isFarMoreAccurate(const Accuracy& better, const Accuracy& worse) {
    if (better.labelled == 0 || worse.labelled == 0) return false;
    const double gap = *better.share() - *worse.share();
    const double pooled = *Accuracy{better.labelled + worse.labelled, better.right + worse.right}.share();
    const double inverseCounts = 1.0 / static_cast<double>(better.labelled) + 1.0 / static_cast<double>(worse.labelled);
    return gap > std::min(0.1, (1 - *worse.share()) / 2) && gap > 3 * std::sqrt(pooled * (1 - pooled) * inverseCounts);
}

}  // namespace

std::vector<std::string> checkStudy(const Study& study) {
    std::vector<std::string> warnings;
    if (!study.hasLogits()) return warnings;
    if (study.outputs().fromProbabilities)
        warnings.emplace_back(
            "The outputs are probabilities, or their logarithms, so methods that need true logits cannot run.");
    for (const SampleSet& set : study.sets) {
        const Accuracy accuracy = accuracyOn(study, set);
        if (!isNearChance(accuracy, study.classCount())) continue;
        warnings.push_back(
            fmt::format("The model's accuracy on {}, {:.1f}%, is near chance. The order of the classes, the image size "
                        "or the normalisation is probably wrong.",
                        set.name, 100 * *accuracy.share()));
    }
    const Accuracy onData = accuracyOn(study, study.data());
    const Accuracy onReference = study.reference() != nullptr ? accuracyOn(study, study.referenceRows()) : Accuracy();
    if (isFarMoreAccurate(onReference, onData))
        warnings.push_back(
            fmt::format("The model is far more accurate on the reference set ({:.1f}%) than on the data ({:.1f}%). If "
                        "it was trained on the reference set, its beliefs will be too sure, and too many ordinary "
                        "samples will look unknown. Otherwise the data has drifted, or has wrong labels.",
                        100 * *onReference.share(), 100 * *onData.share()));
    return warnings;
}

}  // namespace beliefscope
