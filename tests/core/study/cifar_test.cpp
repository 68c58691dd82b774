// The expected figures were computed in NumPy from the outputs that PyTorch and Pillow give for this study.

#include "core/base/statistics.h"
#include "core/run/open_study.h"
#include "core/workbench/ranking.h"
#include "tests/support/maps.h"

namespace beliefscope::test {
namespace {

const std::shared_ptr<const Study>& cifarStudy() {
    const fs::path folder = thirdPartyData() / "cifar10";
    static const auto study = std::make_shared<const Study>(openStudy(
        {.model = folder / "resnet20.pt",
         .data = folder / "test",
         .reference = folder / "reference",
         .outOfDomain = {folder / "ood/cifar100", folder / "ood/letters", folder / "ood/textures"},
         .classes = folder / "classes.txt",
         .preprocessing = {.size = Size{32, 32}, .mean = {.485, .456, .406}, .deviation = {.229, .224, .225}}}));
    return study;
}

std::vector<double> setFigures(const Evaluation& evaluation) {
    const SetScores& scores = evaluation.scores;
    return {scores.ada.value(), scores.u65.value(), scores.meanSize.value(), scores.coverage.value(),
            scores.emptyRate.value()};
}

void checkDetection(const Evaluation& evaluation, const Approx& auroc, const Approx& fpr95) {
    CHECK(100 * evaluation.meanDetection(&Detection::auroc).value() == auroc);
    CHECK(100 * evaluation.meanDetection(&Detection::fpr95).value() == fpr95);
}

Approx between(double low, double high) {
    return near((low + high) / 2, (high - low) / 2);
}

}  // namespace

TEST_CASE("ResNet-20 gives PyTorch's outputs on CIFAR-10", "[.][cifar]") {
    const Study& study = *cifarStudy();
    const SavedOutputs expected = readSavedOutputs(thirdPartyData() / "cifar10/outputs/test.npz");
    const Outputs outputs = study.outputs().select(study.data().rows());
    CHECK(largestDifference(outputs.logits.values(), expected.outputs.logits.values()) < 1e-3);
    CHECK(largestDifference(outputs.features.values(), expected.outputs.features.values()) < 1e-3);
    CHECK(study.labelsOf(study.data().rows()) == expected.labels);
    CHECK(accuracyOn(study, study.data()).share().value() == near(.9177, 5e-5));
    CHECK(study.warnings.empty());
}

TEST_CASE("the learned map of CIFAR-10 meets its targets over five seeds", "[.][cifar]") {
    const auto [agreement, setAgreement] = meanAgreement(*cifarStudy());
    CHECK(agreement >= .98);
    CHECK(setAgreement >= .40);
}

TEST_CASE("each method gives its expected figures on CIFAR-10", "[.][cifar]") {
    const auto evaluationOf = [](const std::string& method) {
        return analyse(cifarStudy(), {.method = method}).evaluation;
    };
    checkDetection(evaluationOf("msp"), near(88.57, .005), near(65.7, .05));
    checkDetection(evaluationOf("energy"), near(91.58, .005), near(42.9, .05));
    checkDetection(evaluationOf("pcbs"), near(57.50, .005), near(94.9, .05));
    CHECK(largestDifference(setFigures(evaluationOf("pcmo")), {.7038, .7667, 1.8557, .9870, 0}) < 5e-5);
    CHECK(largestDifference(setFigures(evaluationOf("pcbs")), {.1045, .1565, 9.4103, .9563, .0437}) < 5e-5);
}

TEST_CASE("the score of three terms stays in its expected ranges on CIFAR-10, whatever the split", "[.][cifar]") {
    Study study = *cifarStudy();
    study.seed = GENERATE(range(0, 20));
    CAPTURE(study.seed);
    const Analysis analysis = analyse(std::make_shared<const Study>(std::move(study)),
                                      {.methodParameters = {{"calibrated", {{"score", 1}}}}});
    const std::vector ranges{between(.885, .903), between(.895, .912), between(1.015, 1.07), between(.917, .938),
                             between(.017, .042)};
    for (std::size_t i = 0; i < ranges.size(); ++i) CHECK(setFigures(analysis.evaluation)[i] == ranges[i]);
    checkDetection(analysis.evaluation, between(94.2, 94.7), between(25, 30));
    CHECK(analysis.run->fitted->fittedValues.at(0).value == near(2.344, 5e-4));
}

TEST_CASE("no method finds out-of-domain images better than the default on CIFAR-10", "[.][cifar]") {
    const Ranking ranking(
        compareMethods(std::make_shared<const Analysis>(analyse(cifarStudy(), {})), Effort::Quick).analyses);
    std::map<std::string, double> aurocs;
    for (const auto& analysis : ranking.analyses())
        aurocs[analysis->method().name] = 100 * metricOf(analysis->evaluation, Metric::Auroc).value();
    CHECK(aurocs["gen"] == near(91.6, .05));
    CHECK(aurocs["fdbd"] == near(92.9, .05));
    CHECK(aurocs["nci"] == near(93.3, .05));
    CHECK(aurocs["calibrated"] >= 94.43 - .5);  // within half a point of the score of three terms
    CHECK(ranking.lead(Metric::Auroc).value().best == 0);
    CHECK(ranking.lead(Metric::Auroc).value().isBeyondNoise());
}

TEST_CASE("conformal sets cover as promised over 200 splits of CIFAR-10", "[.][cifar]") {
    const std::string rule = GENERATE("lac", "aps");
    const double alpha = GENERATE(.05, .01);
    const std::vector<double> coverages =
        coveragesOverSplits(*cifarStudy(), 2000, {.rule = rule, .ruleParameters = {{"alpha", alpha}}});
    std::cout << rule << " at " << 1 - alpha << ": mean coverage " << mean(coverages) << '\n';
    const double noise = noiseOf(coverages);
    CHECK(mean(coverages) > 1 - alpha - noise);
    CHECK(mean(coverages) < 1 - alpha + 1. / 1001 + noise);
}

}  // namespace beliefscope::test
