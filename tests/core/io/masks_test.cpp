#include "core/io/images/masks.h"

#include <opencv2/imgcodecs.hpp>

#include "core/base/files.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

void writePhotograph(const fs::path& file) {
    cv::Mat noise(16, 16, CV_8UC3);
    cv::RNG(0).fill(noise, cv::RNG::UNIFORM, 0, 256);
    REQUIRE(cv::imwrite(file, noise));
}

void writeMask(const fs::path& file) {
    cv::Mat mask = cv::Mat::zeros(16, 16, CV_8U);
    mask.row(3) = 255;
    REQUIRE(cv::imwrite(file, mask));
}

}  // namespace

TEST_CASE("a mask beside its image is no sample, but a photograph that is named like one is") {
    const std::string name = GENERATE("red/a.png", "red/a_mask.png", "masks/a.png", "ground_truth/red/a.png");
    const bool isMask = GENERATE(true, false);
    CAPTURE(name, isMask);
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 0);
    writePhotograph(folder / "data/red/a.jpg");
    writePhotograph(folder / "data/blue/b.png");
    (isMask ? writeMask : writePhotograph)(folder / ("data/" + name));
    const Study study = openStudy(spec);
    CHECK(study.size() == (isMask ? 2 : 3));
    CHECK((joined(study.warnings).find("beside its images") != std::string::npos) == isMask);

    const std::optional<Image> mask = maskOf({folder / "data/red/a.jpg"});
    REQUIRE(mask.has_value() == isMask);
    CHECK_FALSE(maskOf({folder / "data/blue/b.png"}));
    if (!mask) return;
    const auto ends = outlinesOf(*mask).at(0);
    REQUIRE(ends.size() == 2);
    CHECK(std::array{ends[0].x, ends[0].y, ends[1].x, ends[1].y} == std::array{0, 3, 15, 3});
}

TEST_CASE("folders are matched to classes without a prefix that they all share") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 0);
    for (const std::string name : {"Blue", "Red"}) writePhotograph(folder / ("data/MT_" + name + "/Imgs/a.jpg"));
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{2, 0});
    CHECK_THAT(joined(study.warnings), Contains("without their prefix \"MT_\""));

    // Beside a folder that names a class by itself, "not_red" is something else.
    fs::remove_all(spec.data);
    for (const std::string name : {"green", "not_red", "not_blue"})
        writePhotograph(folder / ("data/" + name + "/a.jpg"));
    CHECK(openStudy(spec).allLabels() == std::vector{1, kOutOfDomain, kOutOfDomain});
}

}  // namespace beliefscope::test
