#include "core/analysis/filter.h"
#include "core/label/labelled_study.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// Checks that each row of `before` is the same row of `after`, at the same address.
void checkSharesRows(const Study& before, const Study& after) {
    for (const std::size_t row : {std::size_t{0}, before.size() / 2, before.size() - 1}) {
        CHECK(&after.id(row) == &before.id(row));
        CHECK(&after.image(row) == &before.image(row));
        CHECK(&after.labels.given[row] == &before.labels.given[row]);
        CHECK(after.outputs().logits.row(row).data() == before.outputs().logits.row(row).data());
        CHECK(after.outputs().features.row(row).data() == before.outputs().features.row(row).data());
    }
}

Analysis analysisOf(const Study& study, const std::string& method) {
    return analyse(std::make_shared<const Study>(study), {.method = method});
}

}  // namespace

TEST_CASE("a shared matrix reads like a plain one, however it was cut into chunks") {
    std::mt19937 random(GENERATE(1, 2, 3));
    Matrix<float> plain;
    SharedMatrix shared;
    for (int chunks = 0; chunks < 20; ++chunks) {
        Matrix<float> chunk(random() % 5, 3);
        std::generate_n(chunk.data(), chunk.values().size(), [&] { return static_cast<float>(random() % 1000); });
        const SharedMatrix earlier = shared;
        shared.append(chunk);
        CHECK(earlier.rows() == plain.rows());
        for (std::size_t row = 0; row < chunk.rows(); ++row) plain.appendRow(chunk.row(row));
    }
    CHECK(allOf(shared) == plain);
    CHECK_THROWS_AS(shared.append(Matrix<float>(1, 4)), std::invalid_argument);
}

TEST_CASE("adding an image copies no array") {
    const TemporaryFolder folder;
    const Study before = openStudy(colourSpec(folder));
    writePlainImage(folder / "new.ppm", {200, 40, 40});
    const Study after = withAddedImages(before, {folder / "new.ppm"}, true, {});
    CHECK(after.size() == before.size() + 1);
    checkSharesRows(before, after);
}

TEST_CASE("a corrected label or a new class changes the metrics, and copies no array") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "data.npz",
                      {outputsOf({{4, 0}, {3, 0}, {0, 4}, {0, 3}}), {0, 1, 1, 0}, {}, {"good", "bent"}});
    const Study before = openStudy({.data = folder / "data.npz"});
    CHECK(analysisOf(before, "msp").evaluation.accuracy == 0.5);

    const Study after = withUserLabels(before, {{"data:1", {{}, {{"good"}}}}, {"data:3", {{}, {{"rusty"}}}}});
    checkSharesRows(before, after);
    CHECK(after.labels.classes == std::vector<std::string>{"good", "bent", "rusty"});
    CHECK(after.classCount() == 2);
    const Evaluation evaluation = analysisOf(after, "msp").evaluation;
    CHECK(evaluation.accuracy == 1);
    CHECK(evaluation.outOfDomainRows() == Rows{3});  // the model does not know the new class
}

TEST_CASE("chosen reference samples keep their rows, and give the results of a file that holds them") {
    const TemporaryFolder folder;
    const StudySpec spec = cloudSpec(folder);
    const Study before = openStudy(spec);
    Rows chosen = subsample(150, before.data().rows());
    std::ranges::sort(chosen);
    std::vector<std::string> keys;
    for (const std::size_t row : chosen) keys.push_back(before.keyOf(row));
    const Study after = withReference(before, keys);
    checkSharesRows(before, after);
    CHECK(after.reference()->rows() == chosen);
    CHECK(after.data().size() == before.data().size() - 150);
    CHECK(withReference(after, {}).rows() == before.rows());

    const Rows rest = after.data().rows();
    for (const auto& [name, rows] : {std::pair("chosen.npz", chosen), std::pair("rest.npz", rest)})
        writeSavedOutputs(folder / name, {before.outputs().select(rows), before.labelsOf(rows)});
    const Analysis expected = analyseSpec({.data = folder / "rest.npz", .reference = folder / "chosen.npz"});
    const Analysis analysis = analysisOf(after, "calibrated");
    CHECK(select(analysis.decisions.uncertainty(), rest) ==
          select(expected.decisions.uncertainty(), expected.study->data().rows()));
    CHECK(analysis.uncertaintyRank(rest[7]) == expected.uncertaintyRank(150 + 7));
    CHECK(applyFilter(analysis, {.set = 0, .order = Order::ByName}, {}).rows == chosen);
    CHECK(applyFilter(analysis, {.order = Order::ByName}, {}).rows == after.examined());
}

}  // namespace beliefscope::test
