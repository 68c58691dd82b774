// The model's logits are 8r, 8g + 0.5, 8b + 1 and 2(r + g + b) − 1, at each place as for the whole image.
#include "core/base/statistics.h"
#include "core/patches/crops.h"
#include "core/project/saved_fit.h"
#include "core/run/open_model.h"
#include "core/run/runner.h"
#include "core/where/overlay.h"
#include "core/where/study_places.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

constexpr Point kInSpot{.875, .375};
constexpr Point kOutsideSpot{.2, .8};

class Spotted {
public:
    void analyse(const Settings& settings = {}) {
        analysis = std::make_shared<const Analysis>(analyseSpec(spec, settings));
    }
    std::size_t rowOf(const std::string& name) const { return analysis->study->sampleNamed("red/" + name + ".ppm"); }
    Overlay overlayOf(const std::string& name, const OverlayRequest& request) {
        return makeOverlay(analysis, mapper, rowOf(name), request);
    }

    TemporaryFolder folder;
    StudySpec spec = spottedSpec(folder);
    std::shared_ptr<const Analysis> analysis;
    PlaceMapper mapper;
};

ClassSet verdictAt(const Overlay& overlay, Point place) {
    INFO(overlay.reading);
    REQUIRE(overlay.beliefs);
    return ClassSet(overlay.beliefs->decidedAt(overlay.beliefs->strength().cellAt(place).value()));
}

bool isInSpot(Point place) {
    return Bounds{{.75, .25}, {1, .5}}.contains(place);
}

}  // namespace

TEST_CASE_METHOD(Spotted, "each place has the last layer's logits, and the support is their log-odds") {
    analyse();
    const PlaceGrid logits = mapper.placesOf(*analysis, {rowOf("blue-spot")}, {}).at(0).logits;
    REQUIRE(logits.size == Size{8, 8});
    const double low = 40. / 255;
    const double high = 210. / 255;
    const std::vector blue{8 * low, 8 * low + .5, 8 * high + 1, 2 * (2 * low + high) - 1};
    const std::size_t cell = logits.cellAt(kInSpot).value();
    CHECK(largestDifference(logits.values.row(cell), blue) < 1e-4);
    CHECK(logits.values(logits.cellAt(kOutsideSpot).value(), 0) == near(8 * high, 1e-4));
    const double odds = (std::exp(blue[1]) + std::exp(blue[2])) / (std::exp(blue[0]) + std::exp(blue[3]));
    CHECK(supportFor(logits, {1, 2}).values(cell, 0) == near(std::log(odds), 1e-4));
}

TEST_CASE_METHOD(Spotted, "a place of another class gets that class, and one like no class is unknown") {
    analyse();
    const Overlay blue = overlayOf("blue-spot", {OverlayKind::Verdicts});
    CHECK(verdictAt(blue, kInSpot) == ClassSet{2});
    CHECK(verdictAt(blue, kOutsideSpot) == ClassSet{0});
    CHECK_THAT(blue.reading, Contains("classes carry no guarantee") && Contains("At most 5% of images like"));
    const Overlay yellow = overlayOf("yellow-spot", {OverlayKind::Verdicts});
    CHECK(verdictAt(yellow, kInSpot).empty());
    CHECK(verdictAt(yellow, kOutsideSpot) == ClassSet{0});
}

TEST_CASE_METHOD(Spotted, "with too few reference images, no place is unknown and the overlay says so") {
    fs::remove_all(spec.reference);
    writeColourFolders(spec.reference, 5);
    analyse();
    const Overlay yellow = overlayOf("yellow-spot", {OverlayKind::Verdicts});
    CHECK_FALSE(verdictAt(yellow, kInSpot).empty());
    CHECK_THAT(yellow.reading, Contains("No place can be unknown"));
}

TEST_CASE_METHOD(Spotted, "about α of ordinary images at most have an unknown place") {
    writeColourFolders(spec.data, 20, 1);
    std::vector<double> shares;
    for (std::uint64_t seed = 2; seed < 22; ++seed) {
        writeColourFolders(spec.reference, 40, seed);
        spec.usesCache = false;
        analyse();
        Rows rows = analysis->study->data().rows();
        std::erase_if(rows,
                      [&](std::size_t row) { return analysis->study->id(row).find("spot") != std::string::npos; });
        double alarms = 0;
        for (const ImagePlaces& places : PlaceMapper().placesOf(*analysis, rows, {.wantsNovelty = true}))
            alarms += std::ranges::count(PlaceBeliefs(*analysis, places, 1).leadingSets(9), ClassSet()) > 0 ? 1 : 0;
        shares.push_back(alarms / static_cast<double>(rows.size()));
    }
    CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) / 20 <= .05);
}

TEST_CASE_METHOD(Spotted, "with pass classes, the maps are of defects, and masks score them") {
    analyse({.passClasses = {"red"}});
    for (const OverlayKind kind : {OverlayKind::Support, OverlayKind::Strange}) {
        const Overlay overlay = overlayOf("blue-spot", {kind});
        CHECK(isInSpot(overlay.peak.value()));
        CHECK_THAT(overlay.reading, Contains("hits the mask"));
    }
    const StudyPlaces all = mapAllPlaces(*analysis, mapper);
    CHECK(all.rows.size() == 3);
    CHECK(all.ofStrange.hits().trials == 1);
    CHECK(all.ofStrange.hits().share() == 1);
    CHECK(all.ofSupport.pixelAuroc().value() > .99);

    // Blue is a known class, so only the yellow spot is strange among all the classes.
    analyse();
    const auto strangest = [&](const std::string& name) {
        return std::ranges::max(
            mapper.placesOf(*analysis, {rowOf(name)}, {.wantsStrange = true}).at(0).strange.grid.values.values());
    };
    CHECK(strangest("blue-spot") < .15);
    CHECK(strangest("yellow-spot") > .35);
}

TEST_CASE_METHOD(Spotted, "patch distance finds a flaw that leaves the pooled features as they were") {
    writeImage(folder / "data/red/speckled.ppm", {8, 8}, [](int y, int x) {
        return y > 0 || x > 1 ? Rgb{210, 40, 40} : x == 0 ? Rgb{165, 80, 80} : Rgb{255, 0, 0};
    });
    const auto gain = [&] {
        const std::vector<double>& novelty = analysis->run->assessment.novelty;
        return novelty[rowOf("speckled")] - novelty[rowOf("plain")];
    };
    analyse();
    CHECK(gain() == near(0, 1e-2));
    analyse({.method = "patches"});
    const auto ofReference = select(analysis->run->assessment.novelty, analysis->study->referenceRows());
    CHECK(gain() > standardDeviation(ofReference));
    // No reference image is compared with itself.
    const SharedMatrix summaries = analysis->study->runner->passes->of(*analysis->study, analysis->run->passes, {});
    for (const std::size_t row : analysis->study->referenceRows()) REQUIRE(summaries.row(row).back() > 0);
    CHECK_THROWS_WITH(saveFit(*analysis, 0, folder / "fit.npz"), Contains("needs the reference images"));

    spec.reference.clear();
    CHECK_THROWS_WITH(analyse({.method = "patches"}), Contains("needs a reference set of images"));
}

TEST_CASE_METHOD(Spotted, "a place is a defect only if it is worse than the worst places of good images") {
    for (int i = 0; i < 40; ++i)
        writeSpottedImage(spec.reference / "red" / (std::to_string(i) + ".ppm"), {90, 40, 120}, {8, 8},
                          {static_cast<std::uint8_t>(170 + 2 * i), 40, 40});
    writeSpottedImage(folder / "data/red/faint-spot.ppm", {100, 40, 110});
    analyse();
    CHECK(verdictAt(overlayOf("faint-spot", {OverlayKind::Verdicts}), kInSpot).contains(2));
    analyse({.passClasses = {"red"}});
    CHECK(verdictAt(overlayOf("faint-spot", {OverlayKind::Verdicts}), kInSpot).contains(0));
    CHECK(verdictAt(overlayOf("blue-spot", {OverlayKind::Verdicts}), kInSpot) == ClassSet{2});
    CHECK_THAT(overlayOf("plain", {OverlayKind::Verdicts}).reading, Contains("nearly all good"));
    analyse({.passClasses = {"red"}, .passThreshold = 100});
    CHECK_THAT(overlayOf("plain", {OverlayKind::Verdicts}).reading, Contains("half of the good"));
}

TEST_CASE("a bank serves until one of its images may not be used, or there are many more") {
    const BankPlan made{.known = {0, 1, 2, 3}, .calibrating = {4}};
    CHECK(BankPlan{.known = {0, 1, 2, 4, 5}, .calibrating = {3}, .eligible = rowRange(0, 6)}.isServedBy(made));
    CHECK_FALSE(BankPlan{.known = rowRange(0, 6), .calibrating = {6}, .eligible = rowRange(0, 7)}.isServedBy(made));
    CHECK_FALSE(BankPlan{.known = {1, 2, 3}, .calibrating = {4}, .eligible = rowRange(1, 5)}.isServedBy(made));
    CHECK_FALSE(BankPlan{made.known, made.calibrating, 0, {"good"}, rowRange(0, 5)}.isServedBy(made));
}

TEST_CASE_METHOD(Spotted, "the saved maps are NaN where a centre crop hid the image") {
    writePlainImage(folder / "data/red/a-wide.ppm", {210, 40, 40}, {8, 16});
    analyse();
    const StudyPlaces all = mapAllPlaces(*analysis, mapper);
    REQUIRE(all.rows.front() == rowOf("a-wide"));
    for (int cell = 0; cell < 56 * 56; ++cell) {
        const bool isHidden = cell % 56 < 14 || cell % 56 >= 42;
        REQUIRE(std::isnan(all.support(0, cell)) == isHidden);
        REQUIRE(std::isnan(all.strange(0, cell)) == isHidden);
    }
}

TEST_CASE_METHOD(Spotted, "a scan finds a speck that shrinking the image loses") {
    writeImage(folder / "data/red/large.ppm", {64, 96}, [](int y, int x) {
        return y / 2 == 25 && x / 2 == 5 ? Rgb{250, 250, 0} : Rgb{210, 40, 40};
    });
    analyse();
    const Point speck{11. / 96, 51. / 64};
    CHECK_FALSE(overlayOf("large", {OverlayKind::Verdicts}).beliefs->strength().cellAt(speck));  // it is cropped off
    std::size_t crops = 0;
    const Job counting{{}, [&](const Progress& progress) {
                           if (progress.stage == "Scanning the image") crops = progress.total;
                       }};
    const Overlay scan =
        makeOverlay(analysis, mapper, rowOf("large"), {OverlayKind::Verdicts, {}, 1}, nullptr, counting);
    CHECK(crops == std::size_t{11} * 16);  // 56/6 and 88/6 steps, rounded up
    CHECK(verdictAt(scan, speck).empty());
    CHECK(verdictAt(scan, {.5, .5}) == ClassSet{0});
    CHECK_THAT(scan.reading, Contains("ordinary crops"));
}

TEST_CASE_METHOD(Spotted, "a model with no feature map has occlusion in place of its support") {
    spec.model = fixture("models/traced.pt");
    analyse({.method = "msp"});
    CHECK_FALSE(mapper.canMap(*analysis->study));
    CHECK_THAT(overlayOf("blue-spot", {OverlayKind::Verdicts}).reading, Contains("only the occlusion"));
    CHECK(overlayOf("blue-spot", {OverlayKind::Support}).kind == OverlayKind::Occlusion);
    const StudyPlaces all = mapAllPlaces(*analysis, mapper);
    CHECK(all.isByOcclusion);
    CHECK(std::isnan(all.strange(0, 0)));
    CHECK(isInSpot(supportByOcclusion(*analysis, rowOf("blue-spot"), {2}).peak()));
}

TEST_CASE("every form of ONNX model has a map whose mean is its features") {
    const std::string name = GENERATE("plain", "matmul", "batch-of-four", "any-size", "pointwise", "channels-last",
                                      "two-heads", "bytes", "half", "quantised");
    CAPTURE(name);
    const auto network =
        openClassifier(fixture("onnx/" + name + ".onnx"), {.inputShapes = {{3, 8, 8}}, .device = kCpu, .output = 2});
    Matrix<float> inputs(5, std::size_t{3} * 8 * 8);
    std::mt19937 random(0);
    std::generate_n(inputs.data(), inputs.values().size(), [&] { return static_cast<float>(random() % 256) / 255; });
    const Matrix<float> features = network->run(inputs).features;
    const std::vector<PlaceFeatures> places = network->runPlaces(inputs);
    REQUIRE(places.size() == 5);
    REQUIRE(places[4].last.grid == Size{6, 6});
    std::vector<double> mean(6);
    for (std::size_t i = 0; i < std::size_t{36} * 6; ++i) mean[i % 6] += places[4].last.cells.data()[i] / 36;
    CHECK(largestDifference(features.row(4), mean) < (name == "half" || name == "quantised" ? .02 : 1e-5));
}

TEST_CASE("a scan's crops cover the image, and overlap by a quarter") {
    std::mt19937 random(0);
    for (int trial = 0; trial < 200; ++trial) {
        const Size image{static_cast<int>(1 + random() % 3000), static_cast<int>(1 + random() % 20000)};
        CAPTURE(image.height, image.width);
        const std::vector<int> scales = scanScales(image, {224, 224});
        CHECK(scales.empty() == (std::max(image.height, image.width) < 448));
        for (const int scale : scales) {
            const std::vector<Crop> crops = cropsOver(image, {224, 224}, scale);
            const auto leavesGap = [](const Crop& one, const Crop& next) {
                return 4 * (next.left - one.left - 1) > 3 * one.size.width ||
                       4 * (next.top - one.top - 1) > 3 * one.size.height;
            };
            REQUIRE(crops.size() <= 2000);
            REQUIRE(crops.front().top + crops.front().left == 0);
            REQUIRE(crops.back().top + crops.back().size.height == image.height);
            REQUIRE(crops.back().left + crops.back().size.width == image.width);
            REQUIRE(std::ranges::adjacent_find(crops, leavesGap) == crops.end());
        }
    }
}

TEST_CASE("a peak hits a mask within 4.5% of the image's side") {
    Image mask{{100, 200}, 1, std::vector<std::uint8_t>(20000)};
    mask.pixels[50 * 200 + 100] = 255;
    CHECK(isHit({.5025 + .044, .505}, mask));
    CHECK(isHit({.5025, .505 - .044}, mask));
    CHECK_FALSE(isHit({.5025 + .046, .505}, mask));
    CHECK_FALSE(isHit({.5025 + .04, .505 + .04}, mask));
}

}  // namespace beliefscope::test
