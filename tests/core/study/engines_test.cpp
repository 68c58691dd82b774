#include <set>

#include "core/base/files.h"
#include "core/discover/collection.h"
#include "core/io/arrays/npz.h"
#include "core/run/open_study.h"
#include "core/run/runner.h"
#include "core/study_map/field.h"
#include "core/train/training.h"
#include "tests/support/maps.h"
#include "tests/support/stand_in_gpu/control.h"

namespace beliefscope::test {
namespace {

/// Records the stages that were reported, with a count or without.
struct StageLog {
    Job job() {
        return {.onProgress = [this](const Progress& progress) {
            (progress.total > 0 ? counted : uncounted).insert(progress.stage);
        }};
    }

    std::set<std::string> counted;
    std::set<std::string> uncounted;
};

}  // namespace

TEST_CASE("an ONNX study takes its size and classes from the model, and says what it cannot do") {
    const TemporaryFolder folder;
    StudySpec spec{.model = fixture("onnx/plain.onnx"), .data = colourSpec(folder).data};
    const Study study = openStudy(spec);
    CHECK(study.classes() == std::vector<std::string>{"red", "green", "blue", "grey"});
    CHECK(study.model().engine == "OpenVINO");
    CHECK(imageRunnerOf(study)->preprocessing().size == Size{8, 8});
    CHECK(study.outputs().features.columns() == 6);
    CHECK_THAT(whyCannotRun({.method = "odin"}, study).value(), Contains("needs gradients") && Contains("ONNX"));
    CHECK_THAT(whyCannotRun({.method = "dropout"}, study).value(), Contains("dropout") && Contains("ONNX"));
    CHECK(analyseSpec(spec, {.method = "tta"}).beliefs().size() == 12);
    CHECK(openStudy(spec).model().cached == 12);
    CHECK_THROWS_WITH(trainModel({.spec = spec, .out = folder / "head.pt"}), Contains("needs a TorchScript model"));
    spec.device = kFirstGpu;
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("only TorchScript models can use the GPU"));
    spec.attack = .1;
    CHECK_THROWS_WITH(openStudy(spec), Contains("needs gradients"));
}

TEST_CASE("a learned map comes back from the cache, unless its data or seed has changed") {
    const TemporaryFolder folder;
    StudySpec spec{.data = folder / "data.npz"};
    const auto drawn = [&] {
        StageLog log;
        const MapLayout layout =
            layOutMap(std::make_shared<const Study>(openStudy(spec)), {MapSpace::Learned}, log.job());
        return std::pair(layout.positions,
                         log.counted.count("Learning the map") + log.counted.count("Placing the samples"));
    };
    writeSavedOutputs(spec.data, drawClouds({.samples = 2000, .seed = 71}));
    const auto [positions, stages] = drawn();
    CHECK(stages == 2);
    CHECK((drawn() == std::pair(positions, std::size_t{0})));
    spec.usesCache = false;
    CHECK((drawn() == std::pair(positions, std::size_t{2})));
    spec.usesCache = true;
    spec.seed = 1;
    CHECK(drawn().second == 2);
    writeSavedOutputs(spec.data, drawClouds({.samples = 2000, .seed = 72}));
    CHECK(drawn().second == 2);
}

TEST_CASE("a sketched field is the exact one in nearly every cell") {
    const auto study = std::make_shared<const Study>(openStudy({.demo = "four-class"}));
    const StudyMap map = mapOf(study, {MapSpace::Input}, {.method = GENERATE("pcbs", "calibrated")},
                               parseLayer(GENERATE("decided", "possibility:1"), study->classes()));
    const Grid grid{map.layout->view, GENERATE(255, 256)};
    const Field exact = computeField(map, grid, true);
    const Field sketch = sketchField(map, grid, true);
    std::size_t differing = 0;
    for (std::size_t cell = 0; cell < grid.cellCount(); ++cell) {
        const bool isOff = !exact.values.empty() && std::abs(exact.values[cell] - sketch.values[cell]) > .05;
        differing +=
            isOff || exact.regions[exact.regionOfCell[cell]] != sketch.regions[sketch.regionOfCell[cell]] ? 1 : 0;
    }
    CHECK(differing < grid.cellCount() / 200);
    const auto pointsOn = [](const Field& field) {
        double points = 0;
        for (const Contour& contour : field.contours) {
            for (const Polyline& line : contour.lines) points += static_cast<double>(line.size());
        }
        return points;
    };
    CHECK(pointsOn(sketch) == Approx(pointsOn(exact)).epsilon(.05));
}

TEST_CASE("reading, fitting and applying a large study count their progress") {
    const TemporaryFolder folder;
    const StudySpec spec{.data = folder / "data.npz", .reference = folder / "reference.npz"};
    writeSavedOutputs(spec.data, drawClouds({.samples = 40'000, .features = 64}));
    writeSavedOutputs(spec.reference, drawClouds({.features = 64, .seed = 1}));
    StageLog log;
    analyse(std::make_shared<const Study>(openStudy(spec, log.job())), {}, log.job());
    for (const char* stage : {"Reading the features of data.npz, in MB", "Measuring the features' covariance",
                              "Calibrating the novelty score", "Applying Calibrated belief", "Deciding"})
        CHECK(log.counted.contains(stage));
}

TEST_CASE("a .npy file past a limit is refused from its header") {
    const TemporaryFolder folder;
    std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (1000001, 1000), }";
    header.resize(118, ' ');
    writeFile(folder / "huge.npy", std::string("\x93NUMPY\x01\0\x76\0", 10) + header);
    fs::resize_file(folder / "huge.npy", 128 + 4'000'004'000);  // a hole, which takes no room
    StageLog log;
    CHECK_THROWS_WITH(openStudy({.data = folder / "huge.npy"}, log.job()), Contains("the limit is 1000000"));
    CHECK(log.counted.empty());
    CHECK_THROWS_WITH(collectionOfMatrix(folder / "huge.npy", {}, {}), Contains("huge.npy"));
}

TEST_CASE("an array that is read in pieces has the values that it has when read whole") {
    const NpzReader kinds(fixture("arrays/kinds.npz"));
    for (const char* name : {"f2", "f8", "big", "u2", "fortran"})
        CHECK(kinds.readFloats(name, {}) == kinds.read(name)->numbers<float>());
    CHECK_THROWS_WITH(kinds.readFloats("text", {}), Contains("holds text"));
    const TemporaryFolder folder;
    const Matrix<float> features = drawClouds({.samples = 9001, .features = 23}).outputs.features;
    writeFile(folder / "long.npy", NpyArray::of(features).serialised());
    CHECK((readNpyTable(folder / "long.npy") == features));
}

TEST_CASE("a study on the GPU queues each batch behind the last, and gives the CPU's outputs", "[.][stand-in]") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 150);
    spec.usesCache = false;
    const int before = StandInGpu::overlaps();
    const StandInGpu gpu({{"SLOW", "1"}, {"CAPABILITY", "86"}});
    const Study onGpu = openStudy(spec);
    CHECK(StandInGpu::overlaps() - before >= 2);  // of its four batches, the last has none behind it
    CHECK(onGpu.model().device == kFirstGpu);
    spec.device = kCpu;
    CHECK(largestDifference(allOf(onGpu.outputs().logits).values(), allOf(openStudy(spec).outputs().logits).values()) <
          1e-5);
}

TEST_CASE("every method that runs the network again, and an attack, stay on the GPU", "[.][stand-in]") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder);
    spec.attack = .01;
    const Analysis analysis = analyseSpec(spec, {.method = GENERATE("odin", "dropout", "tta")});
    CHECK(imageRunnerOf(*analysis.study)->network().device() == kFirstGpu);
    CHECK_THAT(joined(analysis.warnings()), !Contains("CPU"));
}

TEST_CASE("a GPU that fails in a later pass is named in the analysis's warnings", "[.][stand-in]") {
    const TemporaryFolder folder;
    const auto study = std::make_shared<const Study>(openStudy(colourSpec(folder)));
    const StandInGpu gpu({{"FAILS_IN", "dropout"}, {"MESSAGE", "it broke"}});
    CHECK_THAT(joined(analyse(study, {.method = "dropout"}).warnings()),
               Contains("traced.pt runs on the CPU") && Contains("it broke"));
}

}  // namespace beliefscope::test
