#include "core/analysis/goal.h"
#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/project/saved_fit.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Analysis underFit(const StudySpec& spec, const fs::path& fit) {
    Project project{.spec = spec};
    project.spec.reference.clear();
    useSavedFit(project, fit);
    return analyseSpec(project.spec, project.settings);
}

}  // namespace

TEST_CASE("the bounds on a rate are Clopper and Pearson's") {
    CHECK(upperBound(0, 100) == near(1 - std::pow(.05, .01)));
    // SciPy's binomtest(5, 100).proportion_ci().
    CHECK(rateInterval(5, 100).low == near(.016432));
    CHECK(rateInterval(5, 100).high == near(.112835));
    CHECK(rateInterval(7, 7).high == 1);
    CHECK(samplesToGuarantee(.01) == 299);  // ⌈ln .05 / ln .99⌉
}

TEST_CASE("a guaranteed threshold breaks its promise in at most 5% of draws") {
    // A sample of uncertainty u is wrong with chance u/5, so the errors up to a threshold t are t/10.
    constexpr int kThresholds = 400;
    std::mt19937_64 random(0);
    std::uniform_real_distribution<double> uniform;
    std::vector<double> risks;
    for (int draw = 0; draw < kThresholds; ++draw) {
        std::vector<JudgedAnswer> answers(2000);
        for (JudgedAnswer& answer : answers) {
            answer.uncertainty = uniform(random);
            answer.isWrong = uniform(random) < answer.uncertainty / 5;
        }
        if (const RiskThreshold chosen = chooseThreshold(answers, .05); chosen.isGuaranteed)
            risks.push_back(chosen.uncertainty / 10);
    }
    CHECK(risks.size() > .9 * kThresholds);
    CHECK(std::ranges::count_if(risks, [](double risk) { return risk > .05; }) <= .05 * kThresholds);
    CHECK(mean(risks) > .03);
}

TEST_CASE("too few samples give a threshold with no guarantee, and say so") {
    const RiskThreshold chosen = chooseThreshold({{1, false}, {2, false}, {3, true}, {3, false}}, .01);
    CHECK(chosen.uncertainty == 2);
    CHECK_FALSE(chosen.isGuaranteed);
    CHECK(chosen.bound() == near(1 - std::sqrt(.05)));
    CHECK(chooseThreshold({{1, true}}, .01).accepted == 0);

    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    CHECK_THAT(goalsOf(analyseSpec(spec, {.errorGoal = .01})).at(0).text(),
               Contains("200 samples cannot vouch") && Contains("299"));
    const Analysis tooSure = analyseSpec(spec, {.rule = "lac", .ruleParameters = {{"alpha", .001}}});
    CHECK(tooSure.evaluation.scores.meanSize == 4);
    CHECK_THAT(joined(tooSure.warnings()), Contains("takes 999"));
    CHECK_THROWS_WITH(analyseSpec({.data = spec.data}, {.rule = "aps"}), Contains("labelled reference set"));
}

TEST_CASE("conformal sets cover as promised over 200 splits") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "all.npz", drawClouds({.samples = 500, .features = 0, .separation = 1.5}));
    const Study all = openStudy({.data = folder / "all.npz"});
    const std::string rule = GENERATE("lac", "aps");
    const std::vector<double> coverages =
        coveragesOverSplits(all, 198, {.rule = rule, .ruleParameters = {{"alpha", .1}}});
    // With 99 calibration samples, it is exactly 0.9.
    CHECK(mean(coverages) == near(.9, noiseOf(coverages)));
}

TEST_CASE("a goal's threshold is chosen without the data's labels, and checked on them") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    writeSavedOutputs(spec.reference, drawClouds({.samples = 3000, .separation = 2, .seed = 2}));
    SavedOutputs data = drawClouds({.separation = 2, .seed = 1});
    writeSavedOutputs(spec.data, data);
    const Analysis analysis = analyseSpec(spec, {.method = "msp", .errorGoal = .05});
    const GoalOutcome goal = goalsOf(analysis).at(0);
    std::size_t accepted = 0;
    std::size_t errors = 0;
    for (std::size_t i = 0; i < 400; ++i) {
        if (1 - std::ranges::max(softmax(data.outputs.logits.row(i))) > goal.threshold) continue;
        ++accepted;
        errors += argmax(data.outputs.logits.row(i)) != data.labels[i] ? 1 : 0;
    }
    CHECK(goal.isGuaranteed);
    CHECK(goal.onData.accepted == accepted);
    CHECK(goal.onData.errors == errors);
    CHECK(analysis.rejectPoint(0).rejected == 400 - accepted);
    CHECK(analysis.rejectPoint(.5).rejected == 200);

    std::rotate(data.labels.begin(), data.labels.begin() + 1, data.labels.end());
    writeSavedOutputs(spec.data, data);
    const GoalOutcome broken = goalsOf(analyseSpec(spec, analysis.settings)).at(0);
    CHECK(broken.threshold == goal.threshold);
    CHECK_THAT(broken.text(), Contains("misses the goal"));
}

TEST_CASE("a saved fit judges new samples as before, without the reference set") {
    const TemporaryFolder folder;
    StudySpec spec = cloudSpec(folder);
    spec.seed = 7;
    const Settings settings =
        GENERATE(Settings{}, Settings{.method = "pcbs", .methodParameters = {{"pcbs", {{"q", .1}}}}},
                 Settings{.rule = "aps", .errorGoal = .1}, Settings{.method = "fdbd"});
    const Analysis before = analyseSpec(spec, settings);
    const double share = settings.errorGoal > 0 ? 0 : .2;
    saveFit(before, share, folder / "fit");
    fs::remove(spec.reference);
    spec.seed = 0;
    const Analysis after = underFit(spec, folder / "fit");
    CHECK(after.decisions.uncertainty() == before.decisions.uncertainty());
    CHECK(after.rejectPoint(0).rejected == before.rejectPoint(share).rejected);
    CHECK(after.warnings() == before.warnings());

    // Next week's are all out-of-domain, and the same threshold rejects far more of them.
    CHECK(underFit({.data = spec.outOfDomain[0]}, folder / "fit").rejectPoint(0).threshold ==
          before.rejectPoint(share).threshold);
    const Analysis other = analyse(after.study, {.method = "msp"});
    CHECK(other.rejectPoint(0).rejected == 0);
    CHECK_THAT(joined(other.warnings()), Contains("threshold is not applied"));
    CHECK_THROWS_WITH(underFit(spec, spec.data), Contains("not a saved fit"));
}

TEST_CASE("a saved fit brings its preprocessing and passes, and refuses another model") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.preprocessing.deviation = {.5};
    writeColourFolders(spec.reference = folder / "reference", 5, 1);
    const Analysis before = analyseSpec(spec, {.method = "dropout"});
    saveFit(before, .5, folder / "fit.npz");
    fs::remove_all(spec.reference);
    const Analysis after = underFit({.model = spec.model, .data = spec.data}, folder / "fit.npz");
    CHECK(largestDifference(after.decisions.uncertainty(), before.decisions.uncertainty()) < 1e-6);
    CHECK(after.study->classes() == before.study->classes());
    CHECK_THROWS_WITH(analyse(after.study, {.method = "tta"}), Contains("has only outputs"));
    CHECK_THROWS_WITH(underFit({.model = fixture("models/scripted.pt"), .data = spec.data}, folder / "fit.npz"),
                      Contains("another model"));
    spec.preprocessing.deviation = {1};
    CHECK_THROWS_WITH(underFit(spec, folder / "fit.npz"), Contains("other preprocessing"));
}

TEST_CASE("a project keeps its ensemble, attack, fit and goal") {
    const TemporaryFolder folder;
    const Project project{.spec = {.model = folder / "a.pt",
                                   .moreModels = {folder / "b.pt"},
                                   .data = folder / "data",
                                   .fit = folder / "fit.npz",
                                   .givesEvidence = true,
                                   .attack = .03,
                                   .trust = Trust::Ask},
                          .settings = {.rule = "owa", .ruleParameters = {{"gamma", .7}}, .errorGoal = .02}};
    writeProject(folder / "p.beliefscope", project);
    CHECK(readProject(folder / "p.beliefscope").spec == project.spec);
    CHECK(readProject(folder / "p.beliefscope").settings == project.settings);
}

TEST_CASE("a fit and a trained model of format 1 still open") {
    const Analysis analysis = underFit({.model = fixture("trained/iris-slue.pt"), .data = "resources/tables/iris.csv"},
                                       fixture("trained/iris-fit.npz"));
    CHECK(analysis.study->classes() == std::vector<std::string>{"setosa", "versicolor", "virginica"});
    CHECK(analysis.study->model().prior.value().weight == 12);
    CHECK(analysis.evaluation.accuracy > .9);
    CHECK(analysis.threshold.has_value());
    CHECK_THAT(joined(analysis.warnings()), !Contains("saved fit"));
    CHECK_THROWS_WITH(underFit({.data = "resources/tables/iris.csv"}, fixture("trained/iris-fit.npz")),
                      Contains("needs the model"));
}

TEST_CASE("a saved fit of each format gives the answers that it gave when it was saved") {
    const std::string name = GENERATE("version-1", "version-2", "version-3");
    CAPTURE(name);
    const Analysis analysis = underFit({.data = fixture("fits/data.npz")}, fixture("fits/" + name + ".npz"));
    CHECK_THAT(joined(analysis.warnings()), !Contains("saved fit"));
    const std::string saved = readFile(fixture("fits/" + name + ".csv"));
    const auto lines = split(saved, '\n');
    const Rows rows = analysis.study->data().rows();
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const auto cells = split(lines.at(i + 1), ',');
        const double uncertainty = analysis.decisions.uncertainty()[rows[i]];
        CHECK(uncertainty == near(std::stod(std::string(cells.at(5))), 1e-5));
        CHECK(analysis.run->assessment.novelty[rows[i]] == near(std::stod(std::string(cells.at(6))), 1e-4));
        // One sample lies on the threshold itself, where another CPU may round it the other way.
        CHECK(analysis.rejectPoint(0).rejects(uncertainty - 1e-5) == (cells.at(7) == "1"));
        if (analysis.pass) CHECK(analysis.passes(rows[i]) == cells.back().starts_with('1'));
    }
    CHECK((analysis.pass != nullptr) == (name == "version-2"));
}

}  // namespace beliefscope::test
