#include <fmt/core.h>
#include <zlib.h>

#include "core/base/files.h"
#include "core/base/limits.h"
#include "core/io/arrays/npy.h"
#include "core/run/open_study.h"
#include "core/run/preview.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

/// A flat folder of b.ppm (blue), g.ppm and r.ppm.
StudySpec flatSpec(const TemporaryFolder& folder) {
    StudySpec spec = colourSpec(folder, 0);
    writePlainImage(spec.data / "r.ppm", {255, 0, 0});
    writePlainImage(spec.data / "g.ppm", {0, 255, 0});
    writePlainImage(spec.data / "b.ppm", {0, 0, 255});
    return spec;
}

void writeGzipped(const fs::path& file, const std::string& content) {
    gzFile stream = gzopen(file.c_str(), "wb");
    gzwrite(stream, content.data(), content.size());
    gzclose(stream);
}

}  // namespace

TEST_CASE("a label file finds its images by path, name, stem or order") {
    const TemporaryFolder folder;
    StudySpec spec = flatSpec(folder);
    spec.labels = folder / "labels.csv";
    const std::string text = GENERATE(
        "path,label\nr.ppm,red\nb.ppm,blue\ng.ppm,green\n", "r.ppm 0\nb.ppm 2\ng.ppm 1\n",
        "Red;data\\r.ppm\nBlue;data\\b.ppm\nGreen;data\\g.ppm\n", "id,label\nr,0.0\ng,1.0\nb,2.0\n",
        "file,kind\n/old/home/r.ppm,red\n./b.ppm,blue\ng.ppm,green\n", "blue\ngreen\nred\n", "label\n2\n1\n0\n",
        ",id,label\n0,r,red\n1,g,green\n2,b,blue\n", ",0\n0,2\n1,1\n2,0\n", "label,code\nred,r\ngreen,g\nblue,b\n",
        "file,camera,colour\nr.ppm,1,red\ng.ppm,0,green\nb.ppm,0,blue\n",
        "file,red,green,blue\nr.ppm,1,0,0\ng.ppm,0,1,0\nb.ppm,0,0,1\n",
        "train/r.ppm,grey\ndata/r.ppm,red\ndata/g.ppm,green\ndata/b.ppm,blue\n",
        "my old data/r.ppm 0\nmy old data/g.ppm 1\nmy old data/b.ppm 2\n");
    CAPTURE(text);
    writeFile(spec.labels, text);
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{2, 1, 0});
    CHECK(study.warnings.empty());
}

TEST_CASE("a table of path and label opens as the data, and its further columns are categories") {
    const TemporaryFolder folder;
    StudySpec spec = flatSpec(folder);
    spec.data = folder / "list.csv";
    writeFile(
        spec.data,
        "site,path,label,date\nquay,data/r.ppm,red,2024-01-02\nhill,data/gone.ppm,red,\n,data/b.ppm,blue,2024-01-03\n");
    const Study study = openStudy(spec);
    CHECK(idsOf(study) == Words{"data/r.ppm", "data/b.ppm"});
    CHECK(accuracyOn(study, study.data()).share() == 1);
    CHECK(study.skipped.at(0).id == "data/gone.ppm");
    REQUIRE(study.categories().size() == 2);
    CHECK(study.categories()[0].values() == Words{"quay"});
    CHECK(study.categories()[1].at(1) == "2024-01-03");
}

TEST_CASE("a list of paths may have spaces in them, and scores that are not the model's") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.data = folder / "list.txt";
    for (const char* name : {"my pets/IMG 1.ppm", "my pets/IMG 2.ppm"}) writePlainImage(folder / name, {9, 0, 0});
    writeFile(spec.data,
              GENERATE("my pets/IMG 1.ppm\nmy pets/IMG 2.ppm\n",
                       "path,fold,score_blur,score_size\nmy pets/IMG 1.ppm,1,0.5,1.5\nmy pets/IMG 2.ppm,2,0.1,2.5\n"));
    const Study study = openStudy(spec);
    CHECK(idsOf(study) == Words{"my pets/IMG 1.ppm", "my pets/IMG 2.ppm"});
    CHECK(study.allLabels() == std::vector{kUnlabelled, kUnlabelled});
}

TEST_CASE("a file of lenses beside class folders leaves the labels to the folders") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 1);
    spec.labels = folder / "cameras.csv";
    writeFile(spec.labels, "path,lens\nred/0.ppm,north\nblue/0.ppm,south\n");
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{2, 1, 0});
    CHECK(study.categories().at(0).at(2) == "north");
    CHECK_THAT(joined(study.warnings),
               Contains("\"lens\" is taken as a filter") && Contains("1 of the 3 samples have no row"));
}

TEST_CASE("labels that do not fit are refused with both numbers") {
    const TemporaryFolder folder;
    StudySpec spec = flatSpec(folder);
    spec.labels = folder / "labels.csv";
    const auto [text, cause] =
        GENERATE(table<std::string, std::string>({{"0\n1\n", "it has 2 labels, and"},
                                                  {"0\n1\n4\n", "the label 4, and the 4 classes are numbered 0 to 3"},
                                                  {"x.png,red\ny.png,red\n", "none of its 2 rows names a sample"}}));
    writeFile(spec.labels, text);
    CHECK_THROWS_WITH(openStudy(spec), Contains("labels.csv") && Contains(cause));
}

TEST_CASE("an .npy of scores opens with an .npy of labels") {
    const TemporaryFolder folder;
    const StudySpec spec{.data = folder / "scores.npy", .labels = folder / "labels.npy"};
    writeFile(spec.data, NpyArray::of(matrixOf({{1, 0}, {.25, .75}})).serialised());
    writeFile(spec.labels, NpyArray::of(std::vector{0, -1}).serialised());
    CHECK(openStudy(spec).outputs().fromProbabilities);
    CHECK(openStudy(spec).allLabels() == std::vector{0, kUnlabelled});
    writeFile(spec.labels, NpyArray::of(Words{"ox", "cat"}).serialised());
    CHECK(openStudy(spec).allLabels() == std::vector{1, 0});
    writeFile(folder / "shuffled.csv", "id,label\n1,0\n0,1\n");
    CHECK(openStudy({.data = spec.data, .labels = folder / "shuffled.csv"}).allLabels() == std::vector{1, 0});
}

TEST_CASE("IDX images open, gzipped or not, with the labels beside them") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    const std::string ending = GENERATE("", ".gz");
    const auto write = [&](const fs::path& file, const std::string& content) {
        (ending.empty() ? writeFile(file, content) : writeGzipped(file, content));
    };
    spec.data = folder / ("t10k-images-idx3-ubyte" + ending);
    const std::string images =
        std::string("\0\0\x08\x03\0\0\0\x02\0\0\0\x08\0\0\0\x08", 16) + std::string(64, 51) + std::string(64, '\xFF');
    write(spec.data, images);
    write(folder / ("t10k-labels-idx1-ubyte" + ending), std::string("\0\0\x08\x01\0\0\0\x02\x03\x01", 10));
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{3, 1});
    CHECK(largestDifference(allOf(study.outputs().features).values(), {.2, .2, .2, 1, 1, 1}) < 1e-6);
    CHECK(allOf(openStudy(spec).outputs().features) == allOf(study.outputs().features));  // from the cache

    write(spec.data, images.substr(0, 100));
    CHECK_THROWS_WITH(openStudy(spec), Contains("cut short"));
    write(spec.data, std::string("\0\0\x08\x03\x7F\0\0\0\0\0\0\x08\0\0\0\x08", 16));
    CHECK_THROWS_WITH(openStudy(spec), Contains("the limit is 10000000"));
}

TEST_CASE("folders that skip a class, or are empty, leave the others their indices") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 1);
    fs::remove(spec.data / "green/0.ppm");
    CHECK(openStudy(spec).allLabels() == std::vector{2, 0});
}

TEST_CASE("numbered folders are in text order unless the user says numeric, and the mapping is said") {
    const TemporaryFolder folder;
    StudySpec spec{.model = fixture("models/twelve.pt"), .data = folder / "data"};
    for (int k = 0; k < 12; ++k) writePlainImage(spec.data / fmt::format("{}/a.ppm", k), {1, 1, 1});
    const auto labelOfTen = [&] { return openStudy(spec).allLabels()[2]; };
    CHECK(labelOfTen() == 2);
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("0, 1, 10, 11, 2, 3") && Contains("text order"));
    CHECK(previewStudy(spec).labelling.dependsOnOrder);
    spec.nameOrder = NameOrder::Numeric;
    CHECK(labelOfTen() == 10);
}

TEST_CASE("folders match by name or wnid, an ambiguous one is reported, and the user can correct it") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    writeFile(spec.classes,
              "n02012849 crane\nn01440764 tench, Tinca tinca\nn03126707 crane\nn02123045 tabby, tabby cat\n");
    for (const char* name : {"crane", "n03126707", "tabby_cat", "tench"})
        writePlainImage(spec.data / name / "a.ppm", {1, 1, 1});
    CHECK(openStudy(spec).allLabels() == std::vector{kUnlabelled, 2, 3, 1});
    CHECK_THAT(joined(openStudy(spec).warnings), Contains("\"crane\" could be class 0 or class 2"));
    spec.labelCorrections = {{"crane", 0}, {"tench", kOutOfDomain}};
    CHECK(openStudy(spec).allLabels() == std::vector{0, 2, 3, kOutOfDomain});
    CHECK(openStudy(spec).warnings.empty());
}

TEST_CASE("a study past a limit is refused with both numbers") {
    const TemporaryFolder folder;
    writeFile(folder / "wide.npy", NpyArray::of(Matrix<float>(1, 30'001)).serialised());
    CHECK_THROWS_WITH(openStudy({.data = folder / "wide.npy"}), Contains("30001 classes, and the limit is 30000"));
    CHECK_NOTHROW(requireWithinLimits("a", 1'000'000, 1000));
    CHECK_THROWS_WITH(requireWithinLimits("a", 1'000'001, 1000),
                      Contains("1000001 samples") && Contains("the limit is 1000000"));
}

}  // namespace beliefscope::test
