// Files as other tools write them. tests/fixtures/make_other_tools.py says what each fixture holds.
#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/io/images/alterations.h"
#include "core/io/models/model_card.h"
#include "core/run/network_view.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

fs::path foreignFile(const std::string& name) {
    return fixture("other-tools/" + name);
}

/// The images a0 to a5 in one folder, which are red, green and blue in turn.
class FlatFolder {
public:
    FlatFolder() {
        for (int i = 0; i < 6; ++i) {
            Rgb colour{20, 20, 20};
            colour[i % 3] = 220;
            writePlainImage(folder / ("data/a" + std::to_string(i) + ".ppm"), colour);
        }
    }

    /// In `row`, # stands for the image's number, @ for its class's name, and % for its class's index.
    static std::string tableOf(std::string table, const std::string& row) {
        for (int i = 0; i < 6; ++i) {
            for (const char mark : row + '\n') {
                table += mark == '#'   ? std::to_string(i)
                         : mark == '%' ? std::to_string(i % 3)
                         : mark == '@' ? std::array{"red", "green", "blue"}[i % 3]
                                       : std::string(1, mark);
            }
        }
        return table;
    }

    Study withLabels(const std::string& table, const std::string& name = "labels.csv") {
        writeFile(spec.labels = folder / name, table);
        return openStudy(spec);
    }

    const std::vector<int> truth{0, 1, 2, 0, 1, 2};
    TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
};

}  // namespace

TEST_CASE("the network gets a deep image's own values, as shares of its white") {
    const auto [name, white, isColour] = GENERATE(table<std::string, double, bool>({{"grey.tif", 65535, false},
                                                                                    {"big-endian.tif", 65535, false},
                                                                                    {"packed-12.tif", 4095, false},
                                                                                    {"signed.tif", 32767, false},
                                                                                    {"float.tif", 4095, false},
                                                                                    {"min-is-white.tif", 65535, false},
                                                                                    {"planar.tif", 65535, true},
                                                                                    {"tiled.tif", 65535, true},
                                                                                    {"rgba.tif", 65535, true},
                                                                                    {"grey.png", 65535, false},
                                                                                    {"grey.pgm", 4095, false}}));
    CAPTURE(name);
    std::vector<double> expected(std::size_t{3} * 18 * 20);
    for (int i = 0; i < std::ssize(expected); ++i)
        expected[i] = (1000 + (isColour ? i / 360 * 100 : 0) + i % 360) / white;
    const Image image = ImageSource{foreignFile(name)}.load();
    CHECK(largestDifference(preprocess(image, {.size = Size{18, 20}}, 3), expected) < 1e-6);
    CHECK(image.at(0, 0, 0) > 60);  // it can be seen
}

TEST_CASE("white can be set, and a deep image keeps its scale when it is resized or altered") {
    const Preprocessing steps{.size = Size{1, 1}, .fit = Fit::Squash, .white = 4095};
    const Image view = networkView(ImageSource{foreignFile("grey.tif")}.load(), steps, 1);
    const double middle = (1000 + 359 / 2.0) / 4095;
    CHECK(normalised(view, steps).at(0) == near(middle, 1e-5));
    CHECK(normalised(altered(view, {}, {}), steps).at(0) == near(middle, 1. / 255));
    CHECK(normalised(occluded(view, 0, 0, {1, 1}), steps).at(0) == near(middle, 1. / 255));

    const std::vector<ImageSource> images{{foreignFile("grey.tif")}};
    CHECK_THAT(warningAboutDepth(images, {}).value(), Contains("65535") && Contains("--white"));
    CHECK_FALSE(warningAboutDepth(images, steps));
    CHECK_FALSE(warningAboutDepth({{foreignFile("float.tif")}}, {}));
}

TEST_CASE("a TIFF's alpha does not darken it, and further bands are named") {
    const Image image = ImageSource{foreignFile("rgba-8.tif")}.load();
    CHECK(Rgb{image.at(1, 1, 0), image.at(1, 1, 1), image.at(1, 1, 2)} == Rgb{200, 100, 50});
    CHECK_THROWS_WITH(ImageSource{foreignFile("six-bands.tif")}.load(), Contains("6 bands"));
    const TemporaryFolder folder;
    const std::string whole = readFile(foreignFile("grey.tif"));
    writeFile(folder / "cut.tif", whole.substr(0, whole.size() - 50));
    CHECK_THROWS_WITH(ImageSource{folder / "cut.tif"}.load(), Contains("cut short"));
}

TEST_CASE("a JPEG is turned even if its XMP comes before its EXIF") {
    CHECK(ImageSource{foreignFile("xmp-first.jpg")}.load().size == Size{16, 8});
    CHECK(ImageSource{.file = foreignFile("xmp-first.jpg"), .followsExif = false}.load().size == Size{8, 16});
}

TEST_CASE_METHOD(FlatFolder, "the class is never an id or a row number, and paths may have been changed") {
    const auto [header, row] =
        GENERATE(table<std::string, std::string>({{"lesion_id,image_id,dx_type,dx\n", "L%,a#,histo,@"},
                                                  {"lesion_id,image_id,dx\n", "L%,a#,@"},
                                                  {"patient_id,path,grade\n", "P%,a#.ppm,%"},
                                                  {"", "#,a#.ppm,%"},
                                                  {"", "#,a#.ppm,@"},
                                                  {"image,choice\n", "/data/upload/3/9f86d08#-a#.ppm,@"},
                                                  {"path,label\n", "C:\\shots\\a#.ppm,@"}}));
    CAPTURE(header, row);
    CHECK(withLabels(tableOf(header, row)).allLabels() == truth);
}

TEST_CASE_METHOD(FlatFolder, "Hugging Face's metadata labels a folder, named or not") {
    const std::string lines =
        tableOf("", R"({"file_name": "a#.ppm", "label": "@", "note": "a \"b\", c", "boxes": [1]})");
    CHECK(withLabels(lines, "data/metadata.jsonl").allLabels() == truth);
    spec.labels.clear();
    CHECK(openStudy(spec).allLabels() == truth);
    CHECK_THROWS_WITH(withLabels("{\"file_name\": \"a0.ppm\"}\n[1]\n", "bad.jsonl"), Contains("bad.jsonl"));
}

TEST_CASE_METHOD(FlatFolder, "a one-hot table labels its images, and lists a row with two classes") {
    const std::string table =
        "filename, blue, green, red\na0.ppm, 0, 0, 1\na1.ppm, 0, 1, 0\na2.ppm, 1, 0, 0\na3.ppm, 0, 1, 1\na4.ppm, 0, 0, "
        "0\n"
        "a5.ppm, 1, 0, 0\n";
    writeFile(folder / "data/_classes.csv", table);
    (GENERATE(false, true) ? spec.data : spec.labels) = folder / "data/_classes.csv";
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{0, 1, 2, kUnlabelled, kUnlabelled, 2});
    CHECK_THAT(joined(study.warnings), Contains("several classes") && Contains("a3.ppm"));
}

TEST_CASE_METHOD(FlatFolder, "a one-hot table may leave cells blank") {
    const std::string table =
        "filename,blue,green,red\na0.ppm,,,1\na1.ppm,0,1,n/a\na2.ppm,1,NaN,0\na3.ppm,,,\na4.ppm,,1,\na5.ppm,1,,\n";
    CHECK(withLabels(table).allLabels() == std::vector{0, 1, 2, kUnlabelled, 1, 2});
}

TEST_CASE_METHOD(FlatFolder, "labels from 1 to K count from 1, and an empty column is reported") {
    CHECK(withLabels("1\n2\n3\n4\n1\n2\n").allLabels() == std::vector{0, 1, 2, 3, 0, 1});
    CHECK(withLabels("1\n2\n3\n3\n1\n2\n").allLabels() == std::vector{1, 2, 3, 3, 1, 2});
    CHECK_THAT(joined(withLabels(tableOf("path,label\n", "a#.ppm,")).warnings), Contains("no sample gets a label"));
}

TEST_CASE("a class or its WordNet id at the start of each file's name is its label") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    writeFile(spec.classes, "n00000001 red\nn00000002 red green\nn00000003 blue\nn00000004 grey\n");
    for (const std::string name : {"blue.1", "n00000001_7", "red_2", "red_green_3"})
        writePlainImage(spec.data / (name + ".ppm"), {});
    CHECK(openStudy(spec).allLabels() == std::vector{2, 0, 0, 1});
    writePlainImage(spec.data / "shot_4.ppm", {});
    CHECK(openStudy(spec).allLabels() == std::vector(5, kUnlabelled));
}

TEST_CASE("the splits of a data set are a filter, and never the classes") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.classes.clear();
    for (const std::string name : {"test/1", "train/a/1", "train/b/1", "train/c/1", "valid/d/1", "valid/a/1"})
        writePlainImage(spec.data / (name + ".ppm"), {});
    const Study study = openStudy(spec);
    CHECK(study.classes() == Words{"a", "b", "c", "d"});
    CHECK(study.allLabels() == std::vector{kUnlabelled, 0, 1, 2, 0, 3});
    CHECK(study.categories().at(0).at(4) == "valid");
    CHECK_THAT(joined(study.warnings), Contains("holds the splits test, train and valid"));
}

TEST_CASE("class names may begin with their index, or come from Ultralytics") {
    const TemporaryFolder folder;
    const auto namesIn = [&](const std::string& text) {
        writeFile(folder / "names.txt", text);
        return readClassNames(folder / "names.txt");
    };
    for (const char* text :
         {"0 cat\n1 big dog\n", "0: cat\n1: big dog\n", "1\tbig dog\n0\tcat\n", "1,cat\n2,big dog\n"})
        CHECK(namesIn(text).names == Words{"cat", "big dog"});
    CHECK(ClassFinder(namesIn("0 cat\n1 dog\n")).find("1 dog", false) == std::vector{1});
    CHECK(namesIn("1 star\n2 stars\n").names == Words{"1 star", "2 stars"});
    CHECK(namesIn("5 mm crack\n6 inch nail\n").names == Words{"5 mm crack", "6 inch nail"});

    const ModelCard card = readModelCard(foreignFile("yolo.torchscript"));
    CHECK(card.classes.names == Words{"cat", "dog"});
    CHECK(card.preprocessing.size == Size{32, 24});
}

TEST_CASE("a Hugging Face processor's scaling is followed, and BGR is refused by name") {
    const TemporaryFolder folder;
    writeFile(folder / "model.pt", "");
    const auto whiteUnder = [&](const std::string& settings) {
        writeFile(folder / "preprocessor_config.json", R"({"image_mean": 0.25, "image_std": 0.5, )" + settings + '}');
        return normalised({{1, 1}, 1, {255}}, readModelCard(folder / "model.pt").preprocessing).at(0);
    };
    CHECK(whiteUnder(R"("do_rescale": false)") == near((255 - .25) / .5, 1e-3));
    CHECK(whiteUnder(R"("rescale_factor": 0.01, "rescale_offset": true)") == near((2.55 - 1 - .25) / .5, 1e-5));
    CHECK(whiteUnder(R"("include_top": true)") == near((1 - .25) / .5 / .5, 1e-5));
    CHECK_THROWS_WITH(whiteUnder(R"("do_flip_channel_order": true)"), Contains("BGR"));
}

TEST_CASE("a TorchScript model may take its channels last") {
    const TemporaryFolder folder;
    writePlainImage(folder / "a.ppm", {255, 51, 0}, {6, 10});
    const Study study = openStudy({.model = foreignFile("channels-last.pt"), .data = folder / "a.ppm"});
    CHECK(largestDifference(study.outputs().logits.row(0), {1, .2, 0}) < 1e-6);
}

TEST_CASE("images in an array open with their labels, and its splits serve as sets") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.data = spec.reference = foreignFile("medmnist.npz");
    const Study study = openStudy(spec);
    CHECK(study.allLabels() == std::vector{2, 1, 0, 1, 2});
    CHECK(accuracyOn(study, study.data()).right == 3);
    CHECK_THAT(joined(study.warnings), Contains("val_images") && !Contains("the data itself"));
    spec.data = foreignFile("channels-first.npz");
    const Study other = openStudy(spec);
    CHECK(accuracyOn(other, other.data()).right == 3);
}

TEST_CASE("one score for each sample is that of the second of two classes") {
    const TemporaryFolder folder;
    writeFile(folder / "scores.csv", "id,label,probability\na,0,0.25\nb,1,0.9\n");
    for (const fs::path& file :
         {foreignFile("one-probability.npz"), foreignFile("one-logit.npy"), folder / "scores.csv"}) {
        CAPTURE(file);
        const Study study = openStudy({.data = file});
        CHECK(largestDifference(softmax(study.outputs().logits.row(0)), {.75, .25}) < 1e-6);
        CHECK(largestDifference(softmax(study.outputs().logits.row(1)), {.1, .9}) < 1e-6);
    }
}

TEST_CASE("the ranks of a top-k table are not its classes") {
    const TemporaryFolder folder;
    const auto studyOf = [&](const std::string& table) {
        writeFile(folder / "top.csv", table);
        return openStudy({.data = folder / "top.csv"});
    };
    const std::string header = "filename,index_0,index_1,prob_0,prob_1\n";
    const Study study = studyOf(header + "a.jpg,3,0,0.6,0.3\nb.jpg,1,2,0.7,0.2\n");
    CHECK(largestDifference(softmax(study.outputs().logits.row(0)), {.3, .05, .05, .6}) < 1e-6);
    CHECK(study.allLabels() == std::vector(2, kUnlabelled));
    CHECK_THAT(joined(study.warnings), Contains("top 2 of 4"));
    CHECK(allOf(studyOf("Prob 1,Index 1,Prob 0,Index 0\n0.3,0,0.6,3\n0.2,2,0.7,1\n").outputs().logits) ==
          allOf(study.outputs().logits));
    CHECK_THROWS_WITH(studyOf(header + "a.jpg,1,1,0.6,0.3\n"), Contains("line 2"));
    CHECK_THROWS_WITH(studyOf("filename,label_0,label_1,prob_0,prob_1\na.jpg,cat,dog,0.6,0.3\n"), Contains("by rank"));
}

}  // namespace beliefscope::test
