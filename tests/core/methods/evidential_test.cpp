#include <fmt/core.h>

#include "core/analysis/explanation.h"
#include "core/analysis/neighbours.h"
#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/belief/combination.h"
#include "core/belief/weights_of_evidence.h"
#include "core/map/plane.h"
#include "core/methods/prototype_learner.h"
#include "core/project/project.h"
#include "tests/support/gradients.h"
#include "tests/support/maps.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

MassFunction simpleSupport(int classCount, const ClassSet& set, double support) {
    return {classCount, {{set, support}, {ClassSet::all(classCount), 1 - support}}};
}

void checkAgainst(const Combination& combined, const Assessment& assessment, std::size_t row) {
    for (const auto& [set, mass] : combined.result.value().focalSets())
        CHECK(assessment.beliefs.massOf(row, set.classes()) == near(mass));
    CHECK(assessment.accord[row].conflict == near(combined.conflict));
}

/// Its first `learned` rows as the reference set, and the rest as the data.
StudySpec splitTable(const std::string& name, std::size_t learned, const TemporaryFolder& folder) {
    const std::string content = readFile(thirdPartyData() / "tables" / name);
    const std::vector<std::string_view> lines = split(trimmed(content), '\n');
    std::array<std::string, 2> parts{std::string(lines.front()) + '\n', std::string(lines.front()) + '\n'};
    for (std::size_t line = 1; line < lines.size(); ++line)
        parts.at(line <= learned ? 0 : 1) += std::string(lines[line]) + '\n';
    writeFile(folder / "learn.csv", parts[0]);
    writeFile(folder / "test.csv", parts[1]);
    return {.data = folder / "test.csv", .reference = folder / "learn.csv", .classifiesTable = true};
}

/// Predictions by rows, and the truth by columns.
std::vector<int> confusionsOf(const Analysis& analysis) {
    const Study& study = *analysis.study;
    std::vector<int> counts(study.classes().size() * study.classes().size());
    for (const std::size_t row : study.data().rows())
        ++counts[analysis.topClass(row) * study.classCount() + study.label(row)];
    return counts;
}

double fittedValue(const Analysis& analysis, const std::string& name) {
    for (const auto& [title, value] : analysis.run->fitted->fittedValues) {
        if (title == name) return value;
    }
    throw std::runtime_error("nothing fitted is named " + name);
}

}  // namespace

TEST_CASE("EkNN's closed form is Dempster's rule over its neighbours") {
    const std::uint64_t seed = GENERATE(range(0, 5));
    const auto fitted =
        fitMethod("eknn", drawClouds({.samples = 80, .features = 5, .separation = 1, .seed = seed}), {{"k", 7}});
    const Outputs samples = drawClouds({.samples = 6, .features = 5, .separation = 1, .seed = seed + 50}).outputs;
    for (std::size_t row = 0; row < samples.size(); ++row) {
        std::vector<MassFunction> sources;
        for (const EvidenceSource& neighbour : fitted->evidenceSources(samples.select(Rows{row})))
            sources.push_back(simpleSupport(4, {neighbour.classIndex}, neighbour.support));
        REQUIRE(sources.size() == 7);
        checkAgainst(combineByDempster(sources), fitted->assess(samples), row);
    }
}

TEST_CASE("the prototype layer's closed form is Dempster's rule over its prototypes") {
    const std::uint64_t seed = GENERATE(range(0, 5));
    const auto fitted = fitMethod("enn", drawClouds({.samples = 80, .features = 5, .separation = 1, .seed = seed}),
                                  {{"prototypes", 6}});
    const PrototypeLayer& layer = *fitted->prototypes();
    const Outputs samples = drawClouds({.samples = 6, .features = 5, .separation = 1, .seed = seed + 50}).outputs;
    for (std::size_t row = 0; row < samples.size(); ++row) {
        std::vector<MassFunction> sources;
        for (std::size_t i = 0; i < layer.prototypes.size(); ++i) {
            double square = 0;
            for (std::size_t j = 0; j < 5; ++j) square += std::pow(samples.features(row, j) - layer.positions(i, j), 2);
            const double support = layer.prototypes[i].strength * std::exp(-layer.prototypes[i].sharpness * square);
            std::map<ClassSet, double> masses{{ClassSet::all(4), 1 - support}};
            for (const auto& [k, share] : layer.prototypes[i].memberships) masses[{k}] = share * support;
            sources.emplace_back(4, masses);
        }
        checkAgainst(combineByDempster(sources), fitted->assess(samples), row);
    }
    const Outputs far{Matrix<float>(1, 4), matrixOf({{1e4, 1e4, 1e4, 1e4, 1e4}})};
    CHECK(fitted->assess(far).accord[0].ignorance == near(1));
}

TEST_CASE("the prototypes' gradient is that of their error") {
    const SavedOutputs clouds = drawClouds({.samples = 30, .classes = 3, .features = 3, .separation = 1});
    PrototypeLearner learner(startingPrototypes(clouds.outputs.features, clouds.labels, 3, 4, {1, 2, .5}, 0),
                             clouds.outputs.features);
    CHECK(gradientError(learner.errorOn(clouds.labels), learner.start()) < 1e-7);
}

TEST_CASE("weights of evidence give the worked masses") {
    const CombinedWeights combined({1.2, .3, 0}, {.1, .8, 1.5});
    std::vector<double> masses;
    for (const ClassSet& set : std::vector<ClassSet>{{0}, {1}, {2}, {0, 1}, {0, 2}, {1, 2}, {0, 1, 2}})
        masses.push_back(combined.mass(set.classes()));
    CHECK(largestDifference(masses, {.773183, .059214, .003636, .098218, .034572, .002967, .028210}) < 1e-6);
    CHECK(combined.conflict() == near(.282454));
    CHECK(CombinedWeights({900, 899}, {0, 0}).mass(std::array{0}) == near(1 / (1 + std::exp(-1))));
}

TEST_CASE("weights of evidence are Dempster's rule over their simple mass functions") {
    std::mt19937_64 random(GENERATE(range(0, 10)));
    std::exponential_distribution<double> weight;
    std::vector<double> inFavour;
    std::vector<double> against;
    std::vector<MassFunction> sources;
    for (int k = 0; k < 4; ++k) {
        sources.push_back(simpleSupport(4, {k}, 1 - std::exp(-inFavour.emplace_back(weight(random)))));
        sources.push_back(simpleSupport(4, {(k + 1) % 4, (k + 2) % 4, (k + 3) % 4},
                                        1 - std::exp(-against.emplace_back(weight(random)))));
    }
    const Combination expected = combineByDempster(sources);
    const CombinedWeights combined(inFavour, against);
    CHECK(combined.conflict() == near(expected.conflict, 1e-12));
    for (const auto& [set, mass] : expected.result.value().focalSets())
        CHECK(combined.mass(set.classes()) == near(mass, 1e-12));
}

TEST_CASE("a softmax layer's plausibilities, as shares of their sum, are its probabilities") {
    const auto fitted = fitMethod("woe", drawClouds({}));
    const Outputs samples = drawClouds({.samples = 20, .separation = 1, .seed = 3}).outputs;
    const Beliefs beliefs = fitted->assess(samples).beliefs;
    for (std::size_t row = 0; row < samples.size(); ++row) {
        std::vector<double> shares = beliefs.support(row).plausibility;
        const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
        for (double& share : shares) share /= sum;
        CHECK(largestDifference(shares, softmax(samples.logits.row(row))) < 1e-3);
    }
}

TEST_CASE("the risk rules take a class, reject, or say unknown") {
    using Answers = std::vector<std::vector<int>>;
    Beliefs beliefs = Beliefs::overClassesAndAll(3, 2);
    const Matrix<float> masses = matrixOf({{.9, .1, 0}, {.4, .6, 0}, {.1, .1, .8}});
    for (std::size_t row = 0; row < 3; ++row) std::ranges::copy(masses.row(row), beliefs.editMasses(row).begin());
    const auto answers = [&](const std::string& rule, double rho = .5) {
        const Chooser choose = findRule(rule).prepare({2, {{"reject", .2}, {"unknown", .25}, {"rho", rho}}});
        return Answers{choose(beliefs, 0), choose(beliefs, 1), choose(beliefs, 2)};
    };
    CHECK(answers("upper") == Answers{{0}, {0, 1}, {0, 1}});
    CHECK(answers("lower") == Answers{{0}, {0, 1}, {}});
    // The last row's "unknown" costs .25 · (.2 + .8 · 2/3) = .183 on average, and .25 · (1 − .8 ρ) under Hurwicz.
    CHECK(answers("pignistic") == Answers{{0}, {0, 1}, {}});
    CHECK(answers("hurwicz", .2) == Answers{{0}, {0, 1}, {0, 1}});
    CHECK(answers("hurwicz", .3) == Answers{{0}, {0, 1}, {}});
}

TEST_CASE("a table is classified with no model, and says who gave the evidence") {
    const std::string method = GENERATE("eknn", "enn");
    const StudySpec spec{.data = fs::absolute("resources/tables/iris.csv"), .classifiesTable = true};
    const Analysis analysis = analyseSpec(spec, {.method = method});
    CHECK(analysis.run->basis == FitBasis::CrossFit);
    CHECK(analysis.evaluation.accuracy > .92);
    CHECK(explainSample(analysis, 0).accord.has_value());
    const std::vector<Neighbour> evidenceSources = findEvidenceSources(analysis, 0, 3);
    REQUIRE(evidenceSources.size() == 3);
    CHECK(analysis.study->label(evidenceSources.front().row) == 0);
    CHECK_THROWS_WITH(analyseSpec(spec, {.method = "pcbs"}), Contains("needs a model"));

    const TemporaryFolder folder;
    writeProject(folder / "iris.beliefscope", {.spec = spec, .settings = analysis.settings});
    CHECK(readProject(folder / "iris.beliefscope").spec.classifiesTable);
}

TEST_CASE("EkNN makes the published errors on ionosphere", "[.real]") {
    const TemporaryFolder folder;
    const StudySpec spec = splitTable("ionosphere-evclass.csv", 176, folder);
    const auto withNeighbours = [&](double k) {
        return analyseSpec(spec, {.method = "eknn", .methodParameters = {{"eknn", {{"k", k}}}}});
    };
    const Analysis five = withNeighbours(5);
    CHECK(confusionsOf(five) == std::vector{107, 15, 5, 48});
    CHECK(fittedValue(five, "leave-one-out error") == near(.1079545));
    CHECK(fittedValue(five, "cost") == near(.066954, 1e-5));
    CHECK(std::sqrt(fittedValue(five, "γ1")) == near(.7563, 1e-3));
    CHECK(std::sqrt(fittedValue(five, "γ2")) == near(.1012, 1e-3));
    const Analysis eight = withNeighbours(8);
    CHECK(confusionsOf(eight) == std::vector{106, 10, 6, 53});
    CHECK(fittedValue(eight, "cost") == near(.069225, 1e-5));
    CHECK(fittedValue(withNeighbours(0), "neighbours") == 8);
}

TEST_CASE("seven prototypes make about the published 29 errors on glass", "[.real]") {
    const TemporaryFolder folder;
    StudySpec spec = splitTable("glass-evclass.csv", 89, folder);
    for (spec.seed = 0; spec.seed < 10; ++spec.seed) {
        // The package starts every γ at 0.005, which is a reach of 8 here. Its own seeds give 28 to 31.
        const Analysis wide =
            analyseSpec(spec, {.method = "enn", .methodParameters = {{"enn", {{"prototypes", 7}, {"reach", 8}}}}});
        CHECK(96 * (1 - wide.evaluation.accuracy.value()) == near(29, 2.01));
        const Analysis usual = analyseSpec(spec, {.method = "enn", .methodParameters = {{"enn", {{"prototypes", 7}}}}});
        CHECK(fittedValue(usual, "cost") == near(.18816, .01));
    }
}

}  // namespace beliefscope::test
