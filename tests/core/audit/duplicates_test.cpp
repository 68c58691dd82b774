#include "core/audit/duplicates.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <set>

#include "core/audit/audit.h"
#include "core/learn/near_pairs.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// Returns blotches with a fine grain on them. Images of one scene share the blotches.
cv::Mat surface(int scene, int shot = 0) {
    cv::Mat blotches(12, 12, CV_8UC3);
    cv::RNG(scene + 1).fill(blotches, cv::RNG::UNIFORM, 60, 200);
    cv::resize(blotches, blotches, {160, 160}, 0, 0, cv::INTER_CUBIC);
    cv::Mat grain(40, 40, CV_8UC3);
    cv::RNG(1000 + 100 * scene + shot).fill(grain, cv::RNG::UNIFORM, 0, 50);
    cv::resize(grain, grain, {160, 160});
    return blotches + grain;
}

std::set<std::set<std::string>> groupsIn(const Duplicates& duplicates, const Study& study) {
    std::set<std::set<std::string>> groups;
    for (const Rows& group : duplicates.groups) {
        const auto keys = collect<std::string>(group, [&](std::size_t row) { return study.keyOf(row); });
        groups.emplace(keys.begin(), keys.end());
    }
    return groups;
}

}  // namespace

TEST_CASE("equal, resized and recompressed images are duplicates, but another shot or a new spot is not") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.reference = folder / "reference";
    const auto write = [&](const std::string& name, const cv::Mat& image) {
        REQUIRE(cv::imwrite(folder / name, image, {cv::IMWRITE_JPEG_QUALITY, 50}));
    };
    for (int scene = 0; scene < 10; ++scene) write("data/" + std::to_string(scene) + ".png", surface(scene));
    for (int scene = 9; scene < 20; ++scene) write("reference/" + std::to_string(scene) + ".png", surface(scene));
    write("data/equal.bmp", surface(0));
    write("data/recompressed.jpg", surface(1));
    cv::Mat changed;
    cv::resize(surface(1), changed, {90, 90}, 0, 0, cv::INTER_AREA);
    write("data/smaller.png", changed);
    write("data/again.png", surface(2, 1));
    changed = surface(3);
    cv::circle(changed, {70, 70}, 4, {0, 0, 0}, cv::FILLED);
    write("data/spotted.png", changed);

    const Audit audit = auditOf(analyseSpec(spec));
    CHECK(groupsIn(audit.duplicates, *audit.study) ==
          std::set<std::set<std::string>>{{"data:0.png", "data:equal.bmp"},
                                          {"data:1.png", "data:recompressed.jpg", "data:smaller.png"},
                                          {"data:9.png", "reference:9.png"}});
    REQUIRE(audit.duplicates.leaks.size() == 1);
    CHECK(audit.study->keyOf(audit.duplicates.originals.at(audit.duplicates.leaks[0])) == "reference:9.png");
    CHECK_THAT(joined(audit.warnings()), Contains("9.png") && Contains("leak"));
}

TEST_CASE("different garments with much the same outline are not duplicates") {
    CHECK(findDuplicates(openStudy({.demo = "fashion"})).originals.empty());
}

TEST_CASE("without images, duplicates are found by their features, even if most samples are repeats") {
    const SavedOutputs scenes = drawClouds({.samples = 100, .features = 32});
    Rows rows = rowRange(0, 100);
    for (std::size_t copy = 0; copy < 400; ++copy) rows.push_back(copy % 80);
    SavedOutputs data{scenes.outputs.select(rows)};
    for (std::size_t i = 0; i < rows.size(); ++i) data.outputs.features(i, i % 32) += .05F;
    const Duplicates duplicates = findDuplicates(*analyseSets({}, data, {.method = "msp"}).study);
    CHECK(duplicates.originals.size() == 400);
    for (const auto& [copy, original] : duplicates.originals) CHECK(original == rows[copy]);

    data.labels = select(scenes.labels, rows);
    data.labels[100] = 3;
    CHECK_THAT(auditOf(analyseSets({}, data)).aboutDuplicates(),
               Contains("In 1 group, the copies have different labels"));
}

TEST_CASE("close pairs are found among more points than are searched exactly") {
    Matrix<float> points = drawClouds({.samples = 30'000, .features = 32}).outputs.features;
    std::set<std::pair<std::size_t, std::size_t>> planted;
    for (std::size_t i = 0; i < 500; ++i) {
        std::ranges::copy(points.row(i), points.row(20'000 + i).begin());
        points(i, i % 32) += .2F;
        planted.emplace(i, 20'000 + i);
    }
    for (const NearPair& pair : nearPairs(points, .5, 1)) planted.erase(std::minmax(pair.point, pair.neighbour));
    CHECK(planted.empty());
}

}  // namespace beliefscope::test
