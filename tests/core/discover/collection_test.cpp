#include "core/base/files.h"
#include "core/base/text.h"
#include "core/discover/cluster_layer.h"
#include "core/discover/cluster_text.h"
#include "core/io/arrays/npy.h"
#include "core/io/tables/dissimilarities.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

Dissimilarities matrixIn(const std::string& content, const std::string& name = "d.csv") {
    const TemporaryFolder folder;
    writeFile(folder / name, content);
    return readDissimilarities(folder / name);
}

const Matrix<float> kDistances = matrixOf({{0, 1.5, 4}, {1.5, 0, 3}, {4, 3, 0}});

}  // namespace

TEST_CASE("a matrix reads alike however it was saved") {
    const std::string content = GENERATE(
        "0,1.5,4\n1.5,0,3\n4,3,0\n", "0 1.5 4\r\n1.5 0 3\r\n4 3 0", "0;1,5;4\n1,5;0;3\n4;3;0\n",
        "a,b,c\n0,1.5,4\n1.5,0,3\n4,3,0\n", ",a,b,c\na,0,1.5,4\nb,1.5,0,3\nc,4,3,0\n",
        "\"a\" \"b\" \"c\"\n\"a\" 0 1.5 4\n\"b\" 1.5 0 3\n\"c\" 4 3 0\n", ",0,1,2\n0,0,1.5,4\n1,1.5,0,3\n2,4,3,0\n",
        "\"\",\"1\",\"2\",\"3\"\n\"1\",0,1.5,4\n\"2\",1.5,0,3\n\"3\",4,3,0\n", "0,1,2\n0,1.5,4\n1.5,0,3\n4,3,0\n",
        "a,b,c\n0,,\n1.5,0,\n4,3,0\n", "0,0,0\n1.5,0,0\n4,3,0\n");
    CAPTURE(content);
    const Dissimilarities read = matrixIn(content);
    CHECK(read.values == kDistances);
    CHECK(read.warnings.empty());
    CHECK(matrixIn(NpyArray::of(kDistances).serialised(), "d.npy").values == kDistances);
}

TEST_CASE("a matrix that is none of dissimilarities says why") {
    CHECK_THROWS_WITH(matrixIn("0,1,5\n1,0,3\n"), Contains("must be square, and this has 2 rows and 3 columns"));
    CHECK_THROWS_WITH(matrixIn("1,.5\n.5,1\n"), Contains("similarities?"));
    CHECK_THROWS_WITH(matrixIn("0,-1\n-1,0\n"), Contains("negative"));
    CHECK_THROWS_WITH(matrixIn("0,1,NA\n1,0,3\nNA,3,0\n"), Contains("row 1, column 3 is missing"));
    CHECK_THROWS_WITH(matrixIn("0,1,4\n1,0,far\n4,3,0\n"), Contains("line 2 has \"far\""));
    CHECK_THROWS_WITH(matrixIn(",b,a\na,0,1\nb,1,0\n"), Contains("another order"));
    const Dissimilarities lopsided = matrixIn("0,1,4\n2,0,3\n4,3,0\n");
    CHECK(lopsided.values == kDistances);
    CHECK_THAT(joined(lopsided.warnings), Contains("not symmetric"));
}

TEST_CASE("a table's clusters export with its own names, which stay text") {
    const TemporaryFolder folder;
    writeFile(folder / "t.csv", "id,a,b,class\n=1+1,0,0,@x\n\"p,q\",0,1,@x\nr,9,9,y\ns,9,8,y\nt,?,4.5,\n");
    const auto collection = std::make_shared<const Collection>(openCollection({.data = folder / "t.csv"}));
    const ClusterFindings found = findClusters(collection, {.parameters = {{"delta", 9}}});
    CHECK_THAT(joined(found.warnings()), Contains("missing"));
    const std::string csv = partitionCsv(*collection, found.partition());
    CHECK_THAT(csv, Catch::StartsWith("id,label,hard,largest_mass,undominated,outlier,m{},m{1},m{2},m{1 "
                                      "2},fuzzy_1,fuzzy_2,plausibility_1,plausibility_2\n"
                                      "'=1+1,'@x,1,{1},{1},0,") &&
                        Contains("\n\"p,q\",'@x,1,") && Contains(",{1 2},{1 2},0,"));

    writeFile(folder / "new.csv", "b,a\n8,9\n90,0\n");
    const CredalPartition placed = found.placed(pointsToPlace(*collection, folder / "new.csv").objects.points);
    CHECK(largestDifference(placed.masses.row(0), found.partition().masses.row(3)) < 1e-12);
    CHECK(placed.isOutlier(1));
    CHECK(valuesOf(parseClusterLayer("mass:none"), placed)[1] > .9);
    CHECK_THROWS_AS(parseClusterLayer(GENERATE("mass", "fuzzy:none", "mass:0", "hard:1", "")), UsageError);
}

TEST_CASE("the images that the demo calls unknown hold a cluster of bags") {
    const Analysis analysis = analyseSpec({.demo = "fashion"});
    const auto unknown = std::make_shared<const Collection>(collectionOfUnknown(analysis, 0));
    const auto all = rowRange(analysis.study->data().begin, analysis.study->size());
    CHECK(std::ssize(unknown->images) ==
          std::ranges::count_if(all, [&](std::size_t row) { return analysis.verdict(row) == Verdict::Unknown; }));
    const ClusterFindings found = findClusters(unknown, {.clusters = 3});
    CHECK(std::ranges::any_of(found.rough(RoughRule::LargestMass).groups, [&](const ClusterGroup& group) {
        return group.ofMainClass >= 15 && unknown->classes[group.mainClass] == "bags" &&
               2 * group.ofMainClass > group.members.size();
    }));
    CHECK_THROWS_WITH(collectionOfUnknown(analyse(analysis.study, {.method = "msp"}), 0),
                      Contains("calls no sample unknown"));
}

TEST_CASE("the protein matrix falls into its four families", "[.real]") {
    const fs::path tables = thirdPartyData() / "tables";
    const auto proteins =
        std::make_shared<const Collection>(collectionOfMatrix(tables / "protein_D.csv", tables / "protein_labels.csv"));
    REQUIRE(proteins->size() == 213);
    const ClusterFindings found = findClusters(proteins, {"evclus", 4, {{"quantile", 1}}});
    std::vector<int> hard;
    for (std::size_t row = 0; row < proteins->size(); ++row) hard.push_back(found.partition().hard(row));
    CHECK(credalRand(partitionOfLabels(hard, 4), proteins->labels).conflict > .97);
}

}  // namespace beliefscope::test
