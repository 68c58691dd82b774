#include "core/analysis/filter.h"
#include "core/api/beliefscope/calibrated_belief.h"
#include "core/base/files.h"
#include "core/inference/torch/gpu.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("a folder of shards opens as the outputs that they were cut from") {
    const TemporaryFolder folder;
    const SavedOutputs whole = drawClouds({.samples = 50});
    const auto writeShard = [&](const std::string& name, std::size_t begin, std::size_t end) {
        writeSavedOutputs(folder / name,
                          {whole.outputs.select(rowRange(begin, end)), select(whole.labels, rowRange(begin, end))});
    };
    writeShard("shard-00002-of-00003.npz", 41, 50);
    writeShard("shard-00000-of-00003.npz", 0, 20);
    CHECK_THROWS_WITH(openStudy({.data = folder.path()}), Contains("shard-00001-of-00003.npz: this shard is missing"));
    writeSavedOutputs(folder / "shard-00001-of-00003.npz", drawClouds({.classes = 5}));
    CHECK_THROWS_WITH(openStudy({.data = folder.path()}), Contains("not those of the first shard"));
    writeShard("shard-00001-of-00003.npz", 20, 41);
    const Study study = openStudy({.data = folder.path()});
    CHECK(allOf(study.outputs().features) == whole.outputs.features);
    CHECK(study.allLabels() == whole.labels);
    writeShard("shard-00000-of-00001.npz", 0, 50);
    CHECK_THROWS_WITH(openStudy({.data = folder.path()}), Contains("different runs"));
}

TEST_CASE("files that vanish in mid-run are skipped by name") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 700);
    const Job removing{.onProgress = [&](const Progress& progress) {
        if (progress.stage.starts_with("Running the network")) fs::remove_all(spec.data / "red");
    }};
    const Study study = openStudy(spec, removing);
    CHECK(study.size() + study.skipped.size() == 2100);
    REQUIRE(study.size() >= 1400);
    CHECK(study.skipped.at(0).id.starts_with("red/"));
}

TEST_CASE("half precision changes the logits a little, and has a cache of its own") {
    const Study full = openStudy({.demo = "fashion"});
    const Study half = openStudy({.demo = "fashion", .prefersHalf = true});
    const double difference =
        largestDifference(allOf(half.outputs().logits).values(), allOf(full.outputs().logits).values());
    if (cpuHasBfloat16() || half.model().device != kCpu) {
        CHECK(difference > 0);
        CHECK(difference < .3);
        CHECK(half.model().lastLayer->weights == full.model().lastLayer->weights);
    } else {
        CHECK(difference == 0);
        CHECK_THAT(joined(half.warnings), Contains("no bfloat16"));
    }
}

TEST_CASE("a filter over several pieces counts as one pass would") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "many.npz", drawClouds({.samples = 150'000, .features = 4, .separation = 1.5}));
    const Analysis analysis = analyseSpec({.data = folder / "many.npz"}, {.method = "pcmo"});
    Rows expected = analysis.byUncertainty;
    std::erase_if(expected, [&](std::size_t row) {
        return analysis.decisions.set(row).size() != 2 && analysis.decisions.set(row).size() != 3;
    });
    const Filtered filtered = applyFilter(analysis, {.group = Group::OneOfSeveral}, {});
    REQUIRE(expected.size() > 1000);
    CHECK((filtered.rows == expected));
    const Confusion& commonest = filtered.confusions.front();
    CHECK(std::ranges::count_if(expected, [&](std::size_t row) {
              return commonest.classes.matches(analysis.decisions.set(row));
          }) == static_cast<std::ptrdiff_t>(commonest.samples));
}

TEST_CASE("the public header gives the program's own beliefs, and refuses arrays that do not fit") {
    const TemporaryFolder folder;
    const Analysis analysis = analyseSpec(cloudSpec(folder));
    const Study& study = *analysis.study;
    const Outputs reference = study.outputs().select(study.reference()->rows());
    const std::vector<int> labels = study.labelsOf(study.reference()->rows());
    const CalibratedBelief beliefs({4, reference.logits.values(), reference.features.values(), labels});
    for (const std::size_t row : {study.data().begin, study.data().begin + 7, study.size() - 1}) {
        const NestedBelief belief = beliefs.judge(study.outputs().logits.row(row), study.outputs().features.row(row));
        CHECK(largestDifference(belief.masses, analysis.beliefs().masses().row(row)) < 1e-6);
        CHECK(std::ranges::equal(belief.decision, analysis.decisions.set(row)));
    }
    CHECK_THROWS_AS(beliefs.judge(study.outputs().logits.row(0)), std::invalid_argument);
    CHECK_THROWS_AS(CalibratedBelief({7, reference.logits.row(0)}), std::invalid_argument);
    CHECK_THROWS_AS(CalibratedBelief({2, std::array{1.0F, NAN}}), std::invalid_argument);
}

}  // namespace beliefscope::test
