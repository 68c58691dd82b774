#include "core/analysis/explanation.h"
#include "core/analysis/filter.h"
#include "core/base/files.h"
#include "core/io/models/group_file.h"
#include "core/run/open_study.h"
#include "core/study_map/study_map.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

const Words kPets{"cat", "poodle", "pug", "van"};

const Words kOfImageNet{"Lakeland terrier", "Airedale", "Border terrier", "beagle", "tabby",  "goldfish", "hen",
                        "ostrich",          "minivan",  "airliner",       "canoe",  "violin", "banana",   "pizza"};

std::vector<Words> pathsIn(const std::string& table, Words& warnings) {
    const TemporaryFolder folder;
    writeFile(folder / "groups.csv", table);
    return GroupFile(folder / "groups.csv").pathsOf(kPets, warnings);
}

/// Each sample has the logit 9 for its classes, and 0 for the others. Its label is the first of them.
StudySpec specOfAnswers(const TemporaryFolder& folder, const Words& classes, const std::vector<Rows>& answers) {
    SavedOutputs saved{{Matrix<float>(answers.size(), classes.size()), Matrix<float>(answers.size(), 0)}};
    saved.classes = classes;
    for (std::size_t row = 0; row < answers.size(); ++row) {
        for (const std::size_t k : answers[row]) saved.outputs.logits(row, k) = 9;
        saved.labels.push_back(static_cast<int>(answers[row].front()));
    }
    writeSavedOutputs(folder / "data.npz", saved);
    return {.data = folder / "data.npz"};
}

/// Sixteen classes in four families. A sample has high logits for its whole family, and the highest for its class.
StudySpec familySpec(const TemporaryFolder& folder) {
    SavedOutputs saved = drawClouds({.samples = 480, .classes = 16, .features = 0, .separation = 6});
    for (std::size_t row = 0; row < 480; ++row) {
        for (int k = 0; k < 4; ++k) saved.outputs.logits(row, saved.labels[row] / 4 * 4 + k) += 16;
    }
    writeSavedOutputs(folder / "data.npz", saved);
    return {.data = folder / "data.npz"};
}

}  // namespace

TEST_CASE("a table of groups gives the same tree however it is laid out") {
    const std::string table = GENERATE(
        "class,group\ncat,animal\npoodle,animal/dog\npug,animal/dog\nvan,vehicle\n",
        "cat,animal\npoodle,animal / dog\npug,animal/dog\nvan,vehicle\n",
        "\xEF\xBB\xBFgroup;class\r\nanimal;Cat\r\nanimal/dog;poodle\r\nanimal/dog;pug\r\nvehicle;van\r\n",
        "class,kind,realm\ncat,,animal\npoodle,dog,animal\npug,dog,animal\nvan,,vehicle\n",
        "class,kind,realm,note\ncat,,animal,seen\npoodle,dog,Animal,seen\npug,Dog,animal,seen\nvan,,vehicle,seen\n",
        ",class,group\n0,cat,animal\n1,poodle,animal/dog\n2,pug,animal/dog\n3,van,vehicle\n");
    CAPTURE(table);
    Words warnings;
    CHECK(pathsIn(table, warnings) ==
          std::vector<Words>{{"animal"}, {"animal", "dog"}, {"animal", "dog"}, {"vehicle"}});
    CHECK(warnings.empty());
}

TEST_CASE("a table of groups that does not fit the classes says why") {
    Words warnings;
    CHECK_THROWS_WITH(pathsIn("cat\npug\n", warnings), Contains("a column of their groups"));
    CHECK_THROWS_WITH(pathsIn("oak,tree\nelm,tree\n", warnings), Contains("no column of it names"));
    CHECK_THROWS_WITH(pathsIn("pug,dog\npug,toy\ncat,pet\n", warnings), Contains("\"pug\" in two groups"));
    CHECK(pathsIn("pug,dog\npoodle,dog\n", warnings)[0].empty());
    CHECK_THAT(joined(warnings), Contains("no group for cat or van"));
    pathsIn("cat,pet,ann\npoodle,dog,ann\npug,dog,bo\nvan,car,bo\n", warnings);
    CHECK_THAT(warnings.back(), Contains("\"dog\" in two others"));
}

TEST_CASE("nested folders group their classes") {
    const TemporaryFolder folder;
    const StudySpec spec = colourSpec(folder, 2);
    for (const std::string path : {"warm/red", "cool/green", "cool/blue"})
        fs::rename(spec.data / path.substr(5), folder / ("data/" + path));
    const Study study = openStudy(spec);
    CHECK(groupOfSet(study, std::array{1, 2}) == "cool");
    CHECK_FALSE(groupOfSet(study, std::array{0, 2}));
}

TEST_CASE("ImageNet's classes are grouped by WordNet, and a set is named by its group where that is shorter") {
    const TemporaryFolder folder;
    const Analysis analysis = analyseSpec(
        specOfAnswers(folder, kOfImageNet, {{0, 1}, {0, 2}, {1, 2}, {6, 7}, {12}, {4, 11}}), {.method = "pcmo"});
    const Study& study = *analysis.study;
    CHECK(nameOfSet(study, std::array{0, 1}) == "a terrier: Lakeland or Airedale");
    CHECK(nameOfSet(study, std::array{6, 7}) == "hen or ostrich");
    CHECK(groupOfSet(study, std::array{6, 7}) == "a bird");
    CHECK(nameOfSet(study, std::array{4, 11}) == "tabby or violin");

    const Confusion first = applyFilter(analysis, {}, {}, {}).confusions.at(0);
    CHECK(study.groups->nameOf(first.group.value()) == "terrier");
    CHECK(first.samples == 3);
    CHECK(applyFilter(analysis, {.among = first.group, .order = Order::ByName}, {}, {}).rows == Rows{0, 1, 2});
}

TEST_CASE("other classes are grouped by how alike the model treats them, and no set is named after such a group") {
    const TemporaryFolder folder;
    const Study study = openStudy(familySpec(folder));
    for (int one = 0; one < 16; ++one) {
        for (int other = 0; other < 16; ++other) {
            if (one / 4 != other / 4)
                REQUIRE(study.groups->commonNode(std::array{one, other}) == ClassGroups::kNoGroup);
        }
    }
    CHECK(study.groups->nodeCount() >= 16 + 4);
    CHECK_FALSE(groupOfSet(study, std::array{0, 1}));
}

TEST_CASE("a level splits the largest groups first, and gives each class the narrowest part that holds it") {
    const ClassGroups groups(ClassGroups::Source::File, kPets,
                             {{"animal"}, {"animal", "dog"}, {"animal", "dog"}, {"vehicle"}});
    const std::vector samples{0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3};
    const auto namesAt = [&](std::size_t most) {
        const GroupLevel level = levelFor(groups, samples, most);
        return collect<std::string>(level.partOfClass, [&](int part) { return part < 0 ? "" : level.names[part]; });
    };
    CHECK(namesAt(2) == Words{"animal", "animal", "animal", "van"});
    CHECK(namesAt(3) == Words{"other animal", "poodle", "other animal", "van"});
    CHECK(namesAt(4) == kPets);
}

TEST_CASE("a map of many classes shows groups from afar and classes up close, with the agreement of each") {
    const TemporaryFolder folder;
    StudySpec spec = familySpec(folder);
    std::string table;
    for (int k = 0; k < 16; ++k) table += std::to_string(k) + ",family " + std::to_string(k / 4) + '\n';
    writeFile(spec.groups = folder / "groups.csv", table);
    const auto analysis = std::make_shared<const Analysis>(analyseSpec(spec));
    REQUIRE(mapSpacesOf(*analysis->study).front() == MapSpace::Neighbours);
    const auto layout = std::make_shared<const MapLayout>(layOutMap(analysis->study, {MapSpace::Neighbours}));
    const StudyMap map = buildMap(analysis, layout);
    CHECK(layout->rows.size() == 480);

    const GroupLevel far = levelInView(map, layout->view).level;
    CHECK_FALSE(far.isOfClasses());
    CHECK(map.agreement.at(far).share() >= map.agreement.topClass.share());
    CHECK(map.agreement.at(far).share() > .9);
    CHECK_THAT(describeAgreement(map, &far), Contains("same group"));

    Rows ofFamily = layout->rows;
    std::erase_if(ofFamily, [](std::size_t row) { return row % 16 >= 4; });
    const GroupLevel close = levelInView(map, boundsOf(layout->positions.select(ofFamily), .05)).level;
    CHECK(close.nodes == std::vector{0, 1, 2, 3});
    CHECK_THAT(describeAgreement(map, &close), Contains("same top class"));
}

TEST_CASE("a name that runs from right to left is isolated in a sentence, and no other is changed") {
    const std::string hebrew = "\xD7\xA1\xD7\x93\xD7\xA7";
    CHECK(nameOfSet(Words{hebrew, "2 mm", "ok"}, std::array{0, 1}) ==
          "\xE2\x81\xA8" + hebrew + "\xE2\x81\xA9 or 2 mm");  // NOLINT(misc-misleading-bidirectional)
    CHECK(withoutIsolates(isolated(hebrew)) == hebrew);
    for (const std::string name : {"crack", "fêlure", "трещина", "裂纹", "दरार", "a – b"})
        CHECK(isolated(name) == name);
}

}  // namespace beliefscope::test
