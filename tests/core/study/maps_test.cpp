#include "tests/support/maps.h"

#include <set>

#include "core/base/statistics.h"
#include "core/run/open_study.h"
#include "core/study_map/field.h"
#include "core/study_map/map_samples.h"

namespace beliefscope::test {
namespace {

using Kind = MapLayer::Kind;

std::shared_ptr<const Study> studyOf(const SavedOutputs& data) {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "data.npz", data);
    return std::make_shared<const Study>(openStudy({.data = folder / "data.npz"}));
}

/// Three classes on two features, with the logits x, y and −x − y.
std::shared_ptr<const Study> flatStudy() {
    SavedOutputs data = drawClouds({.classes = 2, .features = 2});
    data.outputs.logits = {};
    for (std::size_t row = 0; row < data.labels.size(); ++row) {
        const Point p = pointOf(data.outputs.features, row);
        data.outputs.logits.appendRow(matrixOf({{float(p.x), float(p.y), float(-p.x - p.y)}}).row(0));
    }
    data.classes = {"a", "b", "c"};
    return studyOf(data);
}

double softmaxOfFirst(Point p) {
    return std::exp(p.x) / (std::exp(p.x) + std::exp(p.y) + std::exp(-p.x - p.y));
}

}  // namespace

TEST_CASE("each cell of an exact map has the decision that its point gets as a sample") {
    const std::string method = GENERATE("pcbs", "calibrated", "pcmo", "msp");
    const auto study = std::make_shared<const Study>(openStudy({.demo = "four-class"}));
    const StudyMap map = mapOf(study, {GENERATE(MapSpace::Input, MapSpace::Feature)}, {.method = method});
    // These samples went through LibTorch, and the cells do not. Each is the one cell of a field of its own.
    for (const std::size_t row : study->data().rows()) {
        const Point p = pointOf(map.layout->positions, row);
        const Field field = computeField(map, {{{p.x - 1, p.y - 1}, {p.x + 1, p.y + 1}}, 1}, false);
        REQUIRE(field.regions.at(field.regionOfCell.at(0)).matches(map.analysis->decisions.set(row)));
    }
    CHECK(map.agreement.topClass.labelled == 1600);
    CHECK(map.agreement.topClass.share() == 1);
    CHECK(map.agreement.decidedSet.share().value_or(1) == 1);
}

TEST_CASE("the regions and layers of a known model follow its formulas") {
    const auto study = flatStudy();
    REQUIRE(mapSpacesOf(*study) == std::vector{MapSpace::Feature});
    const Grid grid{{{-3, -2.1}, {2.3, 3}}, 90};
    const auto fieldOf = [&](const std::string& layer) {
        return computeField(mapOf(study, {MapSpace::Feature}, {.method = "msp"}, parseLayer(layer, study->classes())),
                            grid, true);
    };
    const Field decided = fieldOf("decided");
    const Field possibility = fieldOf("possibility:a");
    const Field mass = fieldOf("mass:1");
    const Field logit = fieldOf("logit:c");
    const Field energy = fieldOf("energy");
    for (std::size_t cell = 0; cell < grid.cellCount(); cell += 7) {
        const Point p = grid.centreOf(cell);
        const int top = p.x > std::max(p.y, -p.x - p.y) ? 0 : p.y > -p.x - p.y ? 1 : 2;
        REQUIRE(decided.regions[decided.regionOfCell[cell]] == ClassSet{top});
        REQUIRE(possibility.values[cell] == near(softmaxOfFirst(p), 1e-4));
        REQUIRE(mass.values[cell] == near(softmaxOfFirst(p), 1e-4));
        REQUIRE(logit.values[cell] == near(-p.x - p.y, 1e-4));
        REQUIRE(energy.values[cell] == near(std::log(softmaxOfFirst(p)) - p.x, 1e-4));
    }

    REQUIRE(possibility.contours.size() == 4);
    for (const Contour& contour : possibility.contours) {
        REQUIRE(contour.lines.size() == 1);
        for (const Point p : contour.lines[0]) REQUIRE(softmaxOfFirst(p) == near(contour.level, 1e-3));
    }
    for (const Contour& contour : logit.contours) {
        for (const Polyline& line : contour.lines) CHECK(-line.back().x - line.back().y == near(contour.level, 1e-3));
    }
    CHECK(decided.contours.at(1).classIndex == 0);
    CHECK(softmaxOfFirst(decided.contours.at(1).lines.at(0).at(5)) == near(.8, 1e-3));
}

TEST_CASE("least squares finds the last layer of saved outputs, from logits or probabilities") {
    Outputs outputs = drawClouds({}).outputs;
    const Matrix<float> logits = outputs.logits;
    const LinearLayer layer = recoverLastLayer(outputs, rowRange(0, 400));
    for (std::size_t k = 0; k < 4; ++k) {
        for (std::size_t j = 0; j < 16; ++j) REQUIRE(layer.weights(k, j) == near(j == k ? 2 : 0, 1e-4));
    }
    outputs.fromProbabilities = true;
    for (std::size_t row = 0; row < 400; ++row) {
        for (float& logit : outputs.logits.row(row)) logit -= static_cast<float>(logSumExp(logits.row(row)));
    }
    const Plane plane({.last = recoverLastLayer(outputs, rowRange(0, 400))}, outputs);
    CHECK(largestDifference(plane.outputsAt(outputs.features).logits.values(), outputs.logits.values()) < 1e-3);
}

TEST_CASE("a slice is exact at its three samples, and the others fade with distance") {
    const auto study = studyOf(drawClouds({}));
    const Rows through{GENERATE(0UL, 7UL), 21, 102};
    const StudyMap map = mapOf(study, {.space = MapSpace::Slice, .through = through});
    const MapLayout& layout = *map.layout;
    const Outputs onPlane = layout.plane.outputsAt(layout.positions.select(through));
    CHECK(largestDifference(onPlane.features.values(), study->outputs().features.select(through).values()) < 1e-4);
    CHECK(largestDifference(onPlane.logits.values(), study->outputs().logits.select(through).values()) < 1e-3);
    for (const std::size_t row : through) CHECK(layout.nearness[row] == near(1, 1e-4));
    CHECK(std::ranges::count_if(layout.nearness, [](float nearness) { return nearness > .5; }) == near(200, 20));
    CHECK_THAT(layout.description, Contains("21 and 102"));
    CHECK_THROWS_WITH(mapOf(study, {.space = MapSpace::Slice, .through = {3, 3, 9}}), Contains("one line"));
}

TEST_CASE("a slice through class means has those classes at its corners") {
    const StudyMap map =
        mapOf(studyOf(drawClouds({})), {.space = MapSpace::Slice, .classes = {3, 0, 2}}, {.method = "msp"});
    const std::vector<Point>& corners = map.layout->corners;
    CHECK(explainPoint(map, corners.at(0)).classes.front().classIndex == 3);
    CHECK(explainPoint(map, corners.at(2)).classes.front().classIndex == 2);
    CHECK(corners.at(1).x == near(3 * std::sqrt(2), .5));  // each mean is 3 along an axis of its own
}

TEST_CASE("a map is judged on a fifth of the samples that it was not fitted on") {
    SavedOutputs data = drawClouds({});
    std::fill_n(data.labels.begin(), 50, kOutOfDomain);
    const auto study = studyOf(data);
    const MapSplit split = splitForMap(*study, rowRange(0, 400));
    std::set<std::size_t> all(split.fitted.begin(), split.fitted.end());
    all.insert(split.unseen.begin(), split.unseen.end());
    CHECK(split.unseen.size() == 70);
    CHECK(Rows(all.begin(), all.end()) == rowRange(50, 400));
    CHECK(split.fitted.size() == 280);

    const StudyMap map = mapOf(study, {MapSpace::Pca});
    double agreeing = 0;
    for (const std::size_t row : split.unseen) {
        const Outputs under = map.layout->plane.outputsAt(map.layout->positions.select(Rows{row}));
        agreeing += argmax(std::span(under.features.row(0)).first(4)) == study->topClass(row) ? 1 : 0;
    }
    CHECK(map.agreement.topClass.share().value() == near(agreeing / 70));
}

TEST_CASE("a learned map keeps the answers that PCA loses, and places new samples where they belong") {
    SavedOutputs data = drawClouds({.samples = 800, .classes = 8});
    if (GENERATE(false, true)) data.outputs.features = Matrix<float>(800, 0);
    const auto study = studyOf(data);
    const StudyMap map = mapOf(study, {MapSpace::Learned});
    CHECK(map.agreement.topClass.share() >= .95);
    CHECK(mapOf(study, {MapSpace::Pca}).agreement.topClass.share() < .8);
    CHECK(map.layout->coverage.value().at(pointOf(map.layout->positions, 0)) > .9);
    CHECK(map.layout->coverage.value().at(map.layout->view.scaled(3).low) == 0);

    Study grown = *study;
    grown.samples.sets.push_back({"added", Role::Added, 800, 801});
    grown.samples.ids.append({"twin"});
    grown.labels.given.append({kUnlabelled});
    grown.models[0].outputs.append(study->outputs().select(Rows{17}));
    grown.regroup();
    REQUIRE(canExtend(*map.layout, grown));
    const MapLayout layout = extended(*map.layout, std::make_shared<const Study>(grown));
    CHECK(layout.positions.select(rowRange(0, 800)) == map.layout->positions);
    CHECK(largestDifference(layout.positions.select(Rows{800}).values(), layout.positions.select(Rows{17}).values()) <
          .02);
    grown.samples.sets.back().role = Role::OutOfDomain;
    CHECK_FALSE(canExtend(*map.layout, grown));
}

TEST_CASE("the fashion demo's learned map meets its targets over five seeds") {
    const auto [agreement, setAgreement] = meanAgreement(openStudy({.demo = "fashion"}));
    CHECK(agreement >= .98);
    CHECK(setAgreement >= .40);
}

TEST_CASE("with many classes a map is of the few around a sample") {
    const auto study = studyOf(drawClouds({.samples = 3000, .classes = 100, .features = 128, .separation = 6}));
    const Analysis analysis = analyse(study, {.method = "pcmo"});
    const std::vector<int> classes = classesAround(analysis, 42);
    CHECK(classes.front() == 42);
    CHECK(classes.size() >= 3);
    const StudyMap map = mapOf(study, {MapSpace::Pca, classes}, analysis.settings);
    for (std::size_t row = 0; row < 3000; ++row)
        REQUIRE(map.layout->has(row) ==
                (contains(classes, study->label(row)) || contains(classes, study->topClass(row))));
    CHECK(computeField(map, {map.layout->view, 20}, true).contours.size() == 2 * classes.size());
}

TEST_CASE("tiny and constant studies get every map that they are offered, or a message") {
    SavedOutputs data = drawClouds({.samples = GENERATE(1UL, 2UL, 5UL, 20UL)});
    if (GENERATE(false, true)) data.outputs = data.outputs.select(Rows(data.labels.size(), 0));
    const auto study = studyOf(data);
    for (const MapSpace space : mapSpacesOf(*study)) {
        try {
            const StudyMap map = mapOf(study, {space}, {.method = "pcmo"}, {Kind::Uncertainty});
            for (const float value : computeField(map, {map.layout->view, 8}, true).values)
                REQUIRE(std::isfinite(value));
        } catch (const InputError& error) {
            CHECK(space == MapSpace::Slice);
            CHECK_THAT(error.what(), Contains("one line"));
        }
    }
}

TEST_CASE("layers are named in words") {
    const std::vector<std::string> names{"tench, Tinca tinca", "2", "unknown", "dog"};
    CHECK(parseLayer("logit:tench, Tinca tinca", names).classes == ClassSet{0});
    CHECK(parseLayer("mass: dog, 1", names).classes == ClassSet{0, 3});
    CHECK(parseLayer("mass:unknown", names).classes == ClassSet{2});
    CHECK(parseLayer("mass:unknown", {"a", "b"}).classes.empty());
    CHECK(parseLayer("mass:anything", names).classes.size() == 4);
    CHECK_THROWS_WITH(parseLayer("possibility:cow", names), Contains("no class named \"cow\""));
    CHECK_THROWS_WITH(parseLayer("pcbs", names), Contains("msp, energy") && !Contains("odin"));
}

}  // namespace beliefscope::test
