#include "core/api/beliefscope/loaded_fit.h"

#include "core/base/files.h"
#include "core/io/tables/text_table.h"
#include "core/project/saved_fit.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("the library gives each format of saved fit the answers that were recorded with it") {
    const std::string name = GENERATE("version-1", "version-2", "version-3");
    CAPTURE(name);
    const LoadedFit fit(fixture("fits/" + name + ".npz"));
    const Outputs data = readSavedOutputs(fixture("fits/data.npz")).outputs;
    const TextTable recorded(fixture("fits/" + name + ".csv"));
    REQUIRE(recorded.rows() == data.size());
    std::size_t otherwiseRejected = 0;
    for (std::size_t row = 0; row < data.size(); ++row) {
        const Ruling ruling = fit.judge(data.logits.row(row), data.features.row(row));
        CHECK(std::to_string(ruling.belief.decision.size()) == recorded.cell(row, 4));
        CHECK(ruling.belief.novelty == near(std::stod(std::string(recorded.cell(row, 6))), 1e-4));
        otherwiseRejected += ruling.isRejected != (recorded.cell(row, 7) == "1") ? 1 : 0;
        REQUIRE(ruling.passes.has_value() == (name == "version-2"));
        if (ruling.passes) CHECK(*ruling.passes == (recorded.cell(row, recorded.columns() - 1) == "1"));
    }
    // One sample lies on the threshold itself, where another CPU may round it the other way.
    CHECK(otherwiseRejected <= 1);
}

TEST_CASE("the library applies a saved fit's goals as the program does") {
    const std::string goal = GENERATE("errors=0.05", "coverage=0.99", "escapes=0.1");
    Settings settings{.isByClass = GENERATE(false, true), .passClasses = {"1", "2"}};
    CAPTURE(goal, settings.isByClass);
    settings.assignGoal(goal);
    const Analysis analysis = analyseSets(drawClouds({.samples = 2000, .separation = 2.5, .seed = 2}),
                                          drawClouds({.separation = 2, .seed = 1}), settings, 7);
    const TemporaryFolder folder;
    saveFit(analysis, 0, folder / "fit.npz");
    const LoadedFit fit(folder / "fit.npz");
    CHECK(fit.classes() == Words{"0", "1", "2", "3"});
    CHECK(fit.featureCount() == 16);

    const SharedOutputs& outputs = analysis.study->outputs();
    std::size_t rejected = 0;
    for (const std::size_t row : analysis.study->data().rows()) {
        const Ruling ruling = fit.judge(outputs.logits.row(row), outputs.features.row(row));
        CHECK(std::ranges::equal(ruling.belief.decision, analysis.decisions.set(row)));
        CHECK(ruling.isRejected == analysis.rejectPoint(0).rejects(analysis.decisions.uncertainty()[row]));
        CHECK(ruling.passes == analysis.passes(row));
        rejected += ruling.isRejected ? 1 : 0;
    }
    CHECK((rejected > 0) == goal.starts_with("errors"));
    CHECK_THROWS_AS(fit.judge(outputs.logits.row(0)), std::invalid_argument);
}

TEST_CASE("the library names what is wrong with a file that it cannot use") {
    const TemporaryFolder folder;
    CHECK_THROWS_WITH(LoadedFit(folder / "none.npz"), Contains("none.npz"));
    CHECK_THROWS_WITH(LoadedFit(fixture("fits/data.npz")), Contains("not a saved fit"));
    saveFit(analyseSets(drawClouds({}), drawClouds({.seed = 1}), {.method = "energy"}), 0.1, folder / "energy.npz");
    CHECK_THROWS_WITH(LoadedFit(folder / "energy.npz"), Contains("only calibrated belief"));
}

}  // namespace beliefscope::test
