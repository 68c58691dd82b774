#include "core/analysis/reference_checks.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <map>
#include <set>

#include "core/base/text.h"

namespace beliefscope {
namespace {

constexpr double kBeyondChance = 0.001;
/// More samples would only find differences that are too small to matter.
constexpr std::size_t kMostCompared = 20'000;

using Warning = std::optional<std::string>;

Warning aboutClassMix(const Analysis& analysis, const Rows& reference, const Rows& data) {
    const Study& study = *analysis.study;
    const auto isLabelled = [&](std::size_t row) { return study.label(row) >= 0; };
    const bool usesLabels = std::ranges::all_of(reference, isLabelled) && std::ranges::all_of(data, isLabelled);
    const auto classesOf = [&](const Rows& rows) {
        return collect<int>(rows,
                            [&](std::size_t row) { return usesLabels ? study.label(row) : analysis.topClass(row); });
    };
    const MixTest test = mixTest(classesOf(reference), classesOf(data), study.classCount());
    const auto [least, most] = std::minmax({test.first.share(), test.second.share()});
    if (test.p > kBeyondChance || (most < 1.25 * least && 1 - least < 1.25 * (1 - most))) return std::nullopt;
    return fmt::format(
        "The class mix differs: {} is {:.1f}% of the reference set and {:.1f}% of the data{}. A guarantee that is an "
        "average over the classes may not hold.",
        study.classes()[test.classIndex], 100 * test.first.share(), 100 * test.second.share(),
        usesLabels ? "" : ", by the model's answers");
}

/// With labels on the data, `checkStudy` compares the accuracies instead.
Warning aboutTraining(const Study& study, const Rows& reference, const Rows& data) {
    if (!study.hasLogits() || study.hasLabels(study.data())) return std::nullopt;
    // A model makes few errors on its training data, and is seldom torn there. So the data has too many close calls.
    const std::vector<double> ofReference = marginsOf(study, reference);
    const std::vector<double> ofData = marginsOf(study, data);
    const auto closeCalls = [](const std::vector<double>& margins) {
        constexpr double kCloseMargin = 2.2;  // odds of nine to one
        Count count;
        for (const double margin : margins) count.add(margin < kCloseMargin);
        return count;
    };
    const Count few = closeCalls(ofReference);
    const Count many = closeCalls(ofData);
    const RankTest ranks = rankTest(ofData, ofReference);
    const bool isSurer = (many.share() > 2 * few.share() && pOfMoreEvents(many, few) < kBeyondChance) ||
                         (ranks.chanceAbove > 0.6 && ranks.p < kBeyondChance);
    if (!isSurer || accuracyOn(study, reference).share().value_or(1) < 0.98) return std::nullopt;
    return "The model is far more confident on the reference set than on the data. If it was trained on the reference "
           "set, the guarantees do not hold. Otherwise the data has drifted.";
}

Warning aboutUnknown(const Analysis& analysis, const Rows& data) {
    const FittedMethod& fit = *analysis.run->fitted;
    if (!fit.falseAlarmRate) return std::nullopt;
    const double rate = *fit.falseAlarmRate;
    Count strange;
    for (const std::size_t row : data) strange.add(analysis.beliefs().massOf(row, {}) > 0);
    const std::size_t calibrating = fit.calibrationRows.size();
    const Count expected{static_cast<std::size_t>(rate * static_cast<double>(calibrating)), calibrating};
    if (strange.share() < 2 * rate || pOfMoreEvents(strange, expected) > kBeyondChance) return std::nullopt;
    return fmt::format(
        "{:.0f}% of the data looks at least partly unknown, far above the α of {:g}%. Either it holds many new things, "
        "or the reference set is not typical of it.",
        100 * strange.share(), 100 * rate);
}

}  // namespace

std::vector<double> marginsOf(const Study& study, const Rows& rows) {
    return collect<double>(rows, [&](std::size_t row) {
        float best = std::numeric_limits<float>::lowest();
        float second = best;
        for (const float logit : study.outputs().logits.row(row)) {
            second = std::max(second, std::min(best, logit));
            best = std::max(best, logit);
        }
        return best - second;
    });
}

std::vector<std::string> classesWithoutGuarantee(const Study& study) {
    if (study.labels.training.empty()) return {};
    std::set<int> classes;
    for (const std::size_t row : study.labels.training) classes.insert(study.label(row));
    std::map<int, int> drawn;
    for (const std::size_t row : study.reference() != nullptr ? study.referenceRows() : Rows())
        ++drawn[study.label(row)];
    // One or two of the samples that were picked for an added class may happen to be next in the random draw.
    constexpr int kLeastOfAddedClass = 5;
    const int firstAdded = study.classCount() - study.model().addedClasses;
    std::erase_if(classes, [&](int label) {
        return label < 0 || drawn[label] >= (label >= firstAdded ? kLeastOfAddedClass : 1);
    });
    return collect<std::string>(classes, [&](int k) { return study.classes()[k]; });
}

std::string aboutRandomSamples(const Analysis& analysis) {
    const Study& study = *analysis.study;
    if (!study.model().head) return {};
    Words sentences;
    if (const Words classes = classesWithoutGuarantee(study); !classes.empty())
        sentences.push_back(fmt::format("There is no guarantee for {} until random samples of {} are labelled.",
                                        listInWords(classes, "or", 3), classes.size() == 1 ? "it" : "them"));
    const auto alpha = analysis.run->fitted->falseAlarmRate;
    const std::size_t needed = alpha ? static_cast<std::size_t>(std::ceil(2 / *alpha - 1e-9)) : 0;
    const std::size_t calibrating = study.reference() != nullptr ? analysis.run->fitted->calibrationRows.size() : 0;
    if (study.model().isBackbone && calibrating < needed)
        sentences.push_back(
            fmt::format("To call anything unknown, it needs {} more random samples.", needed - calibrating));
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::vector<std::string> checkReference(const Analysis& analysis) {
    const Study& study = *analysis.study;
    // While the network runs, the data so far may be just its first folders.
    if (study.reference() == nullptr || study.isReferenceDrawn() || !study.isComplete) return {};
    const bool usesReference =
        analysis.run->basis == FitBasis::Reference || analysis.settings.needsCalibration() || analysis.pass;
    if (!usesReference) return {};
    const Rows all = study.referenceRows();
    const Rows distinct = analysis.run->plan.repeatsIn(study).oneOfEach(all);
    const Rows reference = subsample(kMostCompared, distinct);
    const Rows data = subsample(kMostCompared, analysis.evaluation.rows);

    std::vector<std::string> warnings;
    if (distinct.size() < all.size() * 4 / 5)
        warnings.push_back(fmt::format(
            "The reference set holds repeats, such as several shots of one scene. Its {} samples count as {}.",
            all.size(), distinct.size()));
    for (const Warning& warning : {aboutClassMix(analysis, reference, data), aboutTraining(study, reference, data),
                                   aboutUnknown(analysis, data)}) {
        if (warning) warnings.push_back(*warning);
    }
    return warnings;
}

}  // namespace beliefscope
