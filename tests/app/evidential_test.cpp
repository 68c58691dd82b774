#include "tests/app/shell.h"

namespace beliefscope::test {

TEST_CASE_METHOD(Shell, "cluster prints a table's prototypes, and writes its partition") {
    writeFile(folder / "wings.csv",
              "V1,V2\n-5,0\n-3.34,1.67\n-3.34,0\n-3.34,-1.67\n-1.67,0\n0,0\n1.67,0\n3.34,-1.67\n3.34,0\n3.34,1.67\n5,"
              "0\n10,10\n");
    writeFile(folder / "new.csv", "V1,V2\n0,0\n50,50\n");
    const Json found =
        Json::parse(succeed("cluster --data wings.csv --method ecm --clusters 2 --set delta=5 --set epsilon=1e-8 "
                            "--place new.csv --out results --json"));
    CHECK(found["objective"].get<double>() == near(35.160006, 1e-5));
    CHECK(largestDifference(found["prototypes"][1].get<std::vector<double>>(), {3.636535, .068879}) < 1e-4);
    CHECK(found["outliers"] == 1);
    CHECK(found["focal_sets"] == Json::parse("[[], [1], [2], [1, 2]]"));
    CHECK(Json::parse(readFile(folder / "results/summary.json")) == found);
    CHECK_THAT(readFile(folder / "results/clusters.csv"), Contains("\n11,,2,{},"));
    CHECK_THAT(readFile(folder / "results/placed.csv"), Contains(",{1 2},{1 2},0,") && Contains(",{},{1 2},1,"));
    CHECK_THAT(succeed("cluster --data wings.csv --method nn-evclus --clusters 2 --must-link 0,5 --cannot-link 5,10"),
               Contains("NN-EVCLUS, 2 clusters"));
}

TEST_CASE_METHOD(Shell, "cluster takes a matrix, an example, or what a study calls unknown") {
    writeFile(folder / "d.csv", ",a,b,c,d\na,0,1,9,9\nb,1,0,9,9\nc,9,9,0,1\nd,9,9,1,0\n");
    writeFile(folder / "labels.csv", "id,class\nd,y\nc,y\nb,x\na,x\n");
    CHECK(Json::parse(
              succeed("cluster --dissimilarities d.csv --labels labels.csv --clusters 2 --json"))["credal_rand"] > .9);
    CHECK_THAT(succeed("cluster --example iris"), Contains("50 of class setosa"));
    CHECK(Json::parse(succeed("cluster --demo fashion --unknown=msp --reject 0.1 --clusters 3 --json"))["samples"] >=
          200);
}

TEST_CASE_METHOD(Shell, "fuse runs models of different classes on one folder") {
    const StudySpec colours = colourSpec(folder);
    fs::copy_file(colours.model, folder / "fine.pt");
    fs::copy_file(colours.model, folder / "coarse.pt");
    writeFile(folder / "fine.txt", "red\ngreen\nblue\nanything else\n");
    writeFile(folder / "coarse.txt", "warm\ngreen\nblue\ngrey\n");
    writeFile(folder / "frame.csv", "class,fine\nwarm,red\nwarm,orange\n");
    const Json found = Json::parse(
        succeed("fuse --model fine.pt --model coarse.pt --classes fine.txt --classes coarse.txt --data data --size 8 "
                "--frame frame.csv --compare --sample red/0.ppm --out results --json"));
    CHECK(found["frame"] == Json{"red", "green", "blue", "orange", "grey"});
    CHECK(found["accuracy"] == 1);
    CHECK(found["strategies"]["bf"]["accuracy"] == 1);
    CHECK(found["sample"]["decision"] == "red");
    CHECK_THAT(readFile(folder / "results/fused.csv"),
               Contains("model fine,model coarse\n") && Contains(",red,warm\n"));
}

TEST_CASE_METHOD(Shell, "impossible requests to cluster or fuse name their cause") {
    writeFile(folder / "clusters.csv", "a,b\n1.5,1\n1.5,1\n2.5,2\n");
    writeFile(folder / "frame.csv", "model,class,fine\ncoarse,top,\ncoarse,shoe,boot\n");
    const auto [arguments, status, cause] = GENERATE(table<std::string, int, std::string>(
        {{"cluster --data clusters.csv --clusters 3", 1, "2 distinct points"},
         {"cluster --data clusters.csv", 2, "--clusters"},
         {"cluster --data clusters.csv --clusters 2 --set gamma=1", 2, "no parameter of ecm named"},
         {"cluster --data clusters.csv --clusters 2 --out .", 1, "would replace"},
         {"cluster --data clusters.csv --clusters 2 --method nn-evclus --must-link 0,7", 1, "no sample is named \"7\""},
         {"cluster --dissimilarities clusters.csv --clusters 2", 1, "must be square"},
         {"fuse --outputs clusters.csv", 2, "from 2 to 8 models"},
         {"fuse --demo fashion --frame frame.csv", 1, "mapped nowhere"}}));
    const Outcome outcome = run(arguments.c_str());
    CHECK(outcome.status == status);
    CHECK_THAT(outcome.error, Contains(cause));
}

TEST_CASE_METHOD(Shell, "render draws clusters, their Shepard plot, a fusion and prototypes") {
    const auto [arguments, words] = GENERATE(
        table<std::string, std::string>({{"--view cluster --scene data=butterfly", "lower approximation"},
                                         {"--view cluster --scene layer=mass:1,2", "mass on 1 or 2"},
                                         {"--view cluster --scene method=evclus --scene layer=shepard", "how unlike"},
                                         {"--view fuse", "COARSE SAYS"},
                                         {"--view playground --scene prototypes=6 --scene steps=20", "Ignorance"}}));
    succeed(("render --out picture.svg " + arguments).c_str());
    CHECK_THAT(readFile(folder / "picture.svg"), Contains(words));
}

}  // namespace beliefscope::test
