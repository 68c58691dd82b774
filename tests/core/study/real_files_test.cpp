// Expected counts are those of each table's .names file, and of the data's README.

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/io/models/model_card.h"
#include "core/run/open_study.h"
#include "tests/support/samples.h"

namespace beliefscope::test {

TEST_CASE("the tables open as people download them, and as a spreadsheet saves them again", "[.][real]") {
    struct Expected {
        const char* name;
        std::size_t samples, attributes, classes, largestClass;
    };
    const Expected expected = GENERATE(values<Expected>({{"BreastTissue.csv", 106, 9, 6, 22},
                                                         {"SPECT.test", 187, 22, 2, 172},
                                                         {"SPECT.train", 80, 22, 2, 40},
                                                         {"agaricus-lepiota.data", 8124, 22, 2, 4208},
                                                         {"balance-scale.data", 625, 4, 3, 288},
                                                         {"breast-cancer.data", 286, 9, 2, 201},
                                                         {"cmc.data", 1473, 9, 3, 629},
                                                         {"ecoli.data", 336, 7, 8, 143},
                                                         {"fourclass.csv", 400, 2, 4, 100},
                                                         {"glass-evclass.csv", 185, 9, 4, 76},
                                                         {"glass.data", 214, 9, 6, 76},
                                                         {"haberman.data", 306, 3, 2, 225},
                                                         {"hayes-roth.data", 132, 4, 3, 51},
                                                         {"hayes-roth.test", 28, 4, 3, 14},
                                                         {"ionosphere-evclass.csv", 351, 33, 2, 225},
                                                         {"ionosphere.data", 351, 34, 2, 225},
                                                         {"iris.data", 150, 4, 3, 50},
                                                         {"lung-cancer.data", 32, 56, 3, 13},
                                                         {"winequality-red.csv", 1599, 11, 6, 681}}));
    CAPTURE(expected.name);
    const fs::path file = thirdPartyData() / "tables" / expected.name;
    const Study study = openStudy({.data = file});
    CHECK(study.size() == expected.samples);
    CHECK(study.attributes().columns.size() == expected.attributes);
    REQUIRE(study.classes().size() == expected.classes);
    std::vector<std::size_t> sizes(expected.classes);
    for (const int label : study.allLabels()) ++sizes.at(label);
    CHECK(*std::max_element(sizes.begin(), sizes.end()) == expected.largestClass);

    std::string respelled = "\xEF\xBB\xBFMy measurements\r\n\r\n";
    for (const char letter : readFile(file))
        respelled += letter == '\n' ? "\r\n" : std::string(1, letter == ',' ? ';' : letter == '.' ? ',' : letter);
    const TemporaryFolder folder;
    writeFile(folder / "again.csv", respelled);
    const Study again = openStudy({.data = folder / "again.csv"});
    CHECK(again.allLabels() == study.allLabels());
    const auto isSame = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    const auto& values = study.attributes().values.values();
    CHECK(std::equal(values.begin(), values.end(), again.attributes().values.values().begin(),
                     again.attributes().values.values().end(), isSame));
}

TEST_CASE("tables with no class open once their kind, or their labels, are given", "[.][real]") {
    const fs::path folder = thirdPartyData() / "tables";
    CHECK_THROWS_AS(openStudy({.data = folder / "butterfly.csv"}), Question);
    const Study butterfly = openStudy({.data = folder / "butterfly.csv", .table = {TableKind::Attributes}});
    CHECK(butterfly.size() == 12);
    CHECK(butterfly.attributes().columns.size() == 2);
    const Study protein = openStudy({.data = folder / "protein_D.csv", .labels = folder / "protein_labels.csv"});
    CHECK(protein.attributes().columns.size() == 213);
    CHECK(protein.classes().size() == 4);
}

TEST_CASE("saved probabilities with exact 0 and 1 open with their labels", "[.][real]") {
    const fs::path folder = thirdPartyData() / "saved-outputs";
    const StudySpec spec{.data = folder / "20news_test_set_pyx.npy",
                         .labels = folder / "20news_test_set_original_labels.npy"};
    const Analysis analysis = analyseSpec(spec);
    CHECK(analysis.study->classCount() == 20);
    CHECK(analysis.evaluation.accuracy.value() == near(.9234, 5e-5));
    CHECK_THAT(joined(analysis.warnings()), Contains("probabilities"));
    CHECK_THROWS_WITH(analyseSpec(spec, {.method = "energy"}), Contains("needs true logits"));
}

TEST_CASE("each of ImageNet's class-name files keeps 1,000 classes by index", "[.][real]") {
    const fs::path folder = thirdPartyData() / "imagenet/labels";
    const std::string name =
        GENERATE("imagenet_classes.txt", "imagenet_class_index.json", "synset_words.txt", "hf-vit/config.json");
    CAPTURE(name);
    const ClassNames classes = readClassNames(folder / name);
    const ClassFinder finder(classes);
    REQUIRE(classes.names.size() == 1000);
    CHECK(classes.names[0] == "tench");
    CHECK(finder.find("great_white_shark", false) == std::vector{2});
    // That file calls class 134 "crane bird".
    CHECK(finder.find("crane", false) == (name.starts_with("synset") ? std::vector{517} : std::vector{134, 517}));
    if (name.find("index") != std::string::npos || name.starts_with("synset"))
        CHECK(finder.find("n03126707", false) == std::vector{517});
    CHECK(readModelCard(folder / "hf-vit/model.pt").preprocessing.description() ==
          "224×224, squashed, mean 0.485 0.456 0.406, std 0.229 0.224 0.225");
}

TEST_CASE("the magnetic tiles open as they are published", "[.][real]") {
    const TemporaryFolder folder;
    StudySpec spec = colourSpec(folder, 0);
    spec.data = thirdPartyData() / "inspection/tiles";
    writeFile(spec.classes, "free\ncrack\nfray\nuneven\n");
    const Study study = openStudy(spec);
    CHECK(study.size() == 674);
    CHECK(std::ranges::count(study.allLabels(), 0) == 476);
    CHECK(std::ranges::count(study.allLabels(), 1) > 0);
}

TEST_CASE("the default method meets its targets on the inspection studies", "[.][real]") {
    // The steel studies must beat the best peer of docs/results.md, and the tiles must come within 2 points of it.
    const auto [name, least] = GENERATE(
        table<std::string, double>({{"dinov2-steel", 98.0}, {"resnet18-steel", 97.1}, {"resnet18-tiles", 93.5 - 2}}));
    const fs::path folder = thirdPartyData() / "inspection/outputs" / name;
    StudySpec spec{.data = folder / "test.npz", .reference = folder / "reference.npz"};
    for (const auto& file : fs::directory_iterator(folder)) {
        if (file.path() != spec.data && file.path() != spec.reference) spec.outOfDomain.push_back(file.path());
    }
    CHECK(100 * analyseSpec(spec).evaluation.meanDetection(&Detection::auroc).value() > least);
}

}  // namespace beliefscope::test
