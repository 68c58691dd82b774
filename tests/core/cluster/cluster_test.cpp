#include <random>

#include "core/base/statistics.h"
#include "core/belief/combination.h"
#include "core/cluster/dissimilarity.h"
#include "core/cluster/ecm.h"
#include "core/cluster/focal_sets.h"
#include "core/cluster/mixture.h"
#include "core/cluster/one_class_svm.h"
#include "core/discover/examples.h"
#include "core/discover/findings.h"
#include "core/learn/prototype_layer.h"
#include "core/map/hull.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

std::shared_ptr<const Collection> example(const std::string& name) {
    return std::make_shared<const Collection>(
        std::ranges::find(clusterExamples(), name, &ClusterExample::name)->open());
}

ClusterSettings settingsOf(const std::string& method, int clusters, const std::vector<std::string>& assignments = {},
                           std::uint64_t seed = 0) {
    ClusterSettings settings{.method = method, .clusters = clusters, .seed = seed};
    for (const std::string& assignment : assignments)
        assignValue(findClusterMethod(method).parameters, assignment, method, settings.parameters);
    return settings;
}

CredalPartition randomPartition(std::size_t objects, std::uint64_t seed) {
    CredalPartition partition{3, allSets(3)};
    std::mt19937_64 random(seed);
    std::vector<float> logits(8);
    for (std::size_t i = 0; i < objects; ++i) {
        for (float& logit : logits) logit = std::normal_distribution<float>(0, 2)(random);
        partition.masses.appendRow(softmax(logits));
    }
    return partition;
}

std::shared_ptr<const Collection> fourClass() {
    return std::make_shared<const Collection>(openCollection({.data = thirdPartyData() / "tables/fourclass.csv"}));
}

}  // namespace

TEST_CASE("ECM, run to convergence, gives the butterfly's masses") {
    const ClusterFindings found =
        findClusters(example("butterfly"), settingsOf("ecm", 2, {"delta=5", "epsilon=1e-8"}, GENERATE(range(0, 10))));
    CHECK(largestDifference(found.partition().masses.values(),
                            {.0749, .8633, .0251, .0367, .0886, .7900, .0433, .0781, .0014, .9964, .0007, .0015,
                             .0897, .7892, .0434, .0777, .0750, .5436, .0666, .3149, .0004, .0007, .0007, .9983,
                             .0759, .0703, .4902, .3636, .0957, .0479, .7691, .0873, .0037, .0019, .9901, .0043,
                             .0843, .0422, .7951, .0783, .0655, .0225, .8785, .0335, .7512, .0664, .1350, .0474}) <
          1e-4);
    CHECK(largestDifference(found.clustering.prototypes.values(), {-3.526844, .005658, 3.636535, .068879}) < 1e-4);
    CHECK(found.clustering.objective == near(35.160006, 1e-5));
    CHECK(found.nonspecificity == near(.293983, 1e-5));

    const RoughPartition& rough = found.rough(RoughRule::LargestMass);
    REQUIRE(rough.groups.size() == 4);
    CHECK(rough.groups[2].members == Rows{5});
    CHECK(rough.groups[3].members == Rows{11});
    CHECK(rough.lowerHulls[0].size() == 4);
    CHECK(std::ranges::count(rough.upperHulls[0], Point{0, 0}) == 1);
    // Point 7: pl(1) = .0703 + .3636 falls short of bel(2) = .4902.
    CHECK(found.rough(RoughRule::IntervalDominance).sets[6] == ClassSet{1});
    CHECK(largestDifference(found.partition().fuzzy(6), {.4339 / 1.2877, .8538 / 1.2877}) < 1e-3);
}

TEST_CASE("nine passes of ECM retrace the published prototypes") {
    Ecm model{allSets(2), Matrix<double>(2, 2, {-16.69 / 6, 0, 26.69 / 6, 10.0 / 6}), 1, 2, 5};
    const auto butterfly = example("butterfly");
    for (int pass = 0; pass < 9; ++pass) model.step(butterfly->objects.points);
    CHECK(largestDifference(model.prototypes.values(), {-3.521806, .005540579, 3.641838, .069230936}) < 1e-6);
}

TEST_CASE("a step of ECM never raises its objective, which is that of the definition") {
    const Matrix<double> points =
        drawClouds({.samples = 3000, .classes = 3, .features = 3}).outputs.features.as<double>();
    Ecm model{allSets(3), points.select(Rows{0, 1, 2}), GENERATE(0.0, 2.5), GENERATE(1.05, 2.0, 3.0), 4};
    for (double before = INFINITY, pass = 0; pass < 4; ++pass) {
        const Matrix<double> masses = model.massesAt(points);
        double expected = 0;
        for (std::size_t i = 0; i < points.rows(); ++i) {
            expected += 16 * std::pow(masses(i, 0), model.beta);
            for (std::size_t s = 1; s < 8; ++s) {
                const auto size = static_cast<double>(model.sets[s].size());
                for (std::size_t d = 0; d < 3; ++d) {
                    double offset = points(i, d);
                    for (const int k : model.sets[s].classes()) offset -= model.prototypes(k, d) / size;
                    expected += std::pow(size, model.alpha) * std::pow(masses(i, s), model.beta) * offset * offset;
                }
            }
        }
        CHECK(model.step(points) == near(expected, 1e-9 * expected));
        CHECK(expected < std::exchange(before, expected));
    }
}

TEST_CASE("a pair's masses are the products of its two mass functions") {
    const CredalPartition partition = randomPartition(2, GENERATE(range(0, 10)));
    std::array<double, 4> expected{};
    for (std::size_t a = 0; a < 8; ++a) {
        for (std::size_t b = 0; b < 8; ++b) {
            const ClassSet& one = partition.sets[a];
            const ClassSet& other = partition.sets[b];
            const int kind = one.empty() || other.empty()      ? 0
                             : one == other && one.size() == 1 ? 1
                             : one.intersection(other).empty() ? 2
                                                               : 3;
            expected.at(kind) += partition.masses(0, a) * partition.masses(1, b);
        }
    }
    const PairMass pair = PairMasses(partition).of(0, 1);
    CHECK(largestDifference(std::array{pair.empty, pair.same, pair.different, pair.either}, expected) < 1e-12);
}

TEST_CASE("between hard partitions every credal Rand index is Rand's") {
    // Of the ten pairs, they disagree on 0-2, 1-2, 2-3 and 2-4.
    const CredalRand index = credalRand(partitionOfLabels({0, 0, 0, 1, 1}, 2), {0, 0, 1, 1, 1});
    CHECK(largestDifference(std::array{index.conflict, index.jousselme, index.belief}, {.6, .6, .6}) < 1e-12);
    const CredalRand vacuous = credalRand({2, {{0, 1}}, Matrix<double>(2, 1, {1, 1})}, {0, 1});
    CHECK(largestDifference(std::array{vacuous.conflict, vacuous.jousselme, vacuous.belief},
                            {1, 1 - std::sqrt(.5), .5}) < 1e-12);
}

TEST_CASE("every method gives mass functions, finds plain clusters, and does so again") {
    const ClusterMethod& method = GENERATE(from_range(clusterCatalogue()));
    const std::string sets = GENERATE("automatic", "close-pairs");
    CAPTURE(method.name, sets);
    const SavedOutputs clouds = drawClouds({.samples = 90, .classes = 3, .features = 3, .separation = 9});
    const Objects objects{clouds.outputs.features.as<double>()};
    const ClusterSettings settings = settingsOf(method.name, 3, {"sets=" + sets});
    const CredalPartition partition = cluster(objects, settings).partition;
    std::vector<int> hard;
    for (std::size_t i = 0; i < partition.size(); ++i) {
        const auto masses = partition.masses.row(i);
        REQUIRE(std::accumulate(masses.begin(), masses.end(), 0.0) == near(1, 1e-9));
        REQUIRE(std::ranges::min(masses) >= 0);
        hard.push_back(partition.hard(i));
    }
    CHECK(credalRand(partitionOfLabels(hard, 3), clouds.labels).conflict == near(1));
    CHECK(cluster(objects, settings).partition.masses == partition.masses);
}

TEST_CASE("repeated points, and points on a line, give finite masses") {
    const ClusterMethod& method = GENERATE(from_range(clusterCatalogue()));
    Objects objects;
    for (int i = 0; i < 60; ++i) objects.points.appendRow(std::array{i < 55 ? 0.0 : 1e6, 7.0});
    const CredalPartition partition = cluster(objects, {method.name, 2}).partition;
    CAPTURE(method.name);
    CHECK(std::ranges::all_of(partition.masses.values(), [](double mass) { return mass >= 0 && mass <= 1 + 1e-9; }));
    CHECK(partition.hard(0) != partition.hard(59));
}

TEST_CASE("focal sets stay few unless more are asked for") {
    const Objects objects{drawClouds({.samples = 200, .classes = 2, .features = 2}).outputs.features.as<double>()};
    const auto setCount = [&](int clusters, const std::string& sets, const std::string& omega = "yes") {
        return cluster(objects, settingsOf("ecm", clusters, {"sets=" + sets, "omega=" + omega, "iterations=2"}))
            .partition.sets.size();
    };
    CHECK(setCount(4, "automatic") == 16);
    CHECK(setCount(6, "automatic") == 1 + 6 + 15 + 1);
    CHECK(setCount(30, "automatic") == 32);
    CHECK(setCount(4, "pairs", "no") == 11);
    CHECK(setCount(30, "close-pairs") <= 32 + 15);
    CHECK(cluster(objects, settingsOf("bootstrap", 3, {"sets=simple", "resamples=20"})).partition.sets.size() == 3);
    CHECK_THROWS_WITH(setCount(30, "all"), Contains("2^30"));
}

TEST_CASE("an impossible clustering says why") {
    const Objects twins{Matrix<double>(4, 1, {1, 1, 2, 2})};
    CHECK_THROWS_WITH(cluster(twins, {"ecm", 3}), "3 clusters cannot be made of 2 distinct points");
    CHECK_THROWS_WITH(cluster(twins, {"ecm", 1}), Contains("from 2"));
    CHECK_THROWS_WITH(cluster(twins, {"ecm", 2, {}, {{0, 1}}}), Contains("NN-EVCLUS does"));
    CHECK_THROWS_WITH(cluster(twins, {"nn-evclus", 2, {}, {{0, 1}, {1, 2}, {2, 0, false}}}), Contains("contradict"));
    CHECK_THROWS_WITH(
        cluster({twins.points, matrixOf({{0, 1, 1, 1}, {1, 0, 1, 1}, {1, 1, 0, 1}, {1, 1, 1, 0}})}, {"ecm", 2}),
        Contains("takes EVCLUS"));
    CHECK_THROWS_WITH(findClusters(example("butterfly"), {"evclus", 2}).placedAt(asRow({0, 0})),
                      Contains("cannot place"));
}

TEST_CASE("standard scaling makes the units not matter, and prototypes keep theirs") {
    const auto butterfly = example("butterfly");
    const Objects stretched{scaledBy(butterfly->objects.points, {1, 1000})};
    const ClusterSettings settings = settingsOf("ecm", 2, {"scale=standard"});
    const Clustering plain = cluster(butterfly->objects, settings);
    const Clustering other = cluster(stretched, settings);
    CHECK(largestDifference(other.partition.masses.values(), plain.partition.masses.values()) < 1e-6);
    CHECK(other.prototypes(1, 1) == near(1000 * plain.prototypes(1, 1), 1e-3));
    CHECK(largestDifference(other.place(stretched.points).values(), other.partition.masses.values()) < 1e-12);
}

TEST_CASE("EVCLUS takes distances as it takes points, and a sample of the pairs nearly so") {
    const auto clouds = example("four-clouds");
    Matrix<float> distances(400, 400);
    for (std::size_t i = 0; i < distances.values().size(); ++i)
        distances.data()[i] = static_cast<float>(std::sqrt(clouds->objects.squaredDistance(i / 400, i % 400)));
    const Objects fromMatrix{classicalMds(distances, 8), distances};
    CHECK(Objects{fromMatrix.points}.squaredDistance(3, 250) == near(clouds->objects.squaredDistance(3, 250), 1e-3));

    const ClusterFindings all = findClusters(clouds, {"evclus", 4});
    CHECK(cluster(fromMatrix, {"evclus", 4}).objective == near(all.clustering.objective, 1e-5));
    CHECK(findClusters(clouds, settingsOf("evclus", 4, {"partners=100"})).rand.value().conflict ==
          near(all.rand.value().conflict, .02));
    double error = 0;
    double total = 0;
    for (const ShepardPoint& pair : all.clustering.shepard) {
        error += std::pow(pair.conflict - pair.dissimilarity, 2);
        total += std::pow(pair.dissimilarity, 2);
    }
    CHECK(error / total == near(all.clustering.objective, .15 * all.clustering.objective));
}

TEST_CASE("the one-class SVM leaves out its share of the points") {
    const Matrix<double> points = example("four-clouds")->objects.points;
    const std::vector<double> decisions = OneClassSvm(points, .2, .2).decisions(points);
    CHECK(std::ranges::count_if(decisions, [](double value) { return value < -1e-3; }) <= 80);
    CHECK(std::ranges::count_if(decisions, [](double value) { return value < 1e-3; }) >= 80);
}

TEST_CASE("NN-EVCLUS places new points, and its gate takes far ones for outliers") {
    const ClusterFindings found = findClusters(example("four-clouds"), {"nn-evclus", 4});
    const CredalPartition placed = found.placedAt(matrixOf({{0, 0}, {4, 4}, {40, 40}, {-15, 2}}));
    CHECK(placed.largestSet(0).size() == 1);
    CHECK(placed.hard(0) != placed.hard(1));
    CHECK(placed.isOutlier(2));
    CHECK(placed.isOutlier(3));
}

TEST_CASE("links decide how four clouds make two clusters") {
    const auto clouds = example("four-clouds");
    const bool byColumns = GENERATE(false, true);
    const auto sideOf = [&](std::size_t row) { return clouds->positions(row, byColumns ? 0 : 1) > 2; };
    ClusterSettings settings{"nn-evclus", 2};
    for (std::size_t link = 0; link < 30; ++link) {
        const std::size_t first = 13 * link;
        const std::size_t second = (first + 100 * (1 + link % 3) + 7) % 400;
        settings.links.push_back({first, second, sideOf(first) == sideOf(second)});
    }
    const CredalPartition partition = cluster(clouds->objects, settings).partition;
    const auto same = std::ranges::count_if(rowRange(0, 400),
                                            [&](std::size_t row) { return (partition.hard(row) == 1) == sideOf(row); });
    CHECK(std::max(same, 400 - same) > 360);
}

TEST_CASE("the mixture of the irises has mclust's likelihood") {
    const auto iris = example("iris");
    const auto fit = [&](const std::string& model) {
        return fitMixture(iris->objects.points, std::vector<double>(150, 1), model,
                          partitionOfLabels(iris->labels, 3).masses)
            .value();
    };
    // From mclust's BIC table for three components.
    CHECK(fit("VEV").bic == near(-562.55, .02));
    CHECK(fit("VVV").bic == near(-580.84, .02));
    CHECK(fit("EEE").bic == near(-632.97, .02));
    CHECK(fit("EII").bic == near(-878.77, .02));
}

TEST_CASE("the bootstrap leaves about nine versicolors between two species") {
    const ClusterFindings found =
        findClusters(example("iris"), settingsOf("bootstrap", 3, {"resamples=500"}, GENERATE(range(0, 5))));
    CHECK(found.clustering.covarianceModel == "VEV");
    std::map<std::pair<int, ClassSet>, int> counts;
    for (std::size_t row = 0; row < 150; ++row)
        ++counts[{found.collection->labels[row], found.partition().largestSet(row)}];
    CHECK(counts[{0, {0}}] == 50);
    CHECK(counts[{1, {1}}] == near(40, 3));
    CHECK(counts[{1, {1, 2}}] == near(9, 3));
    CHECK(counts[{2, {2}}] == near(49, 1));
}

TEST_CASE("a convex hull keeps only corners") {
    CHECK(convexHull({{1, 1}, {0, 0}, {2, 0}, {1, 0}, {2, 2}, {0, 2}, {0, 0}}) ==
          std::vector<Point>{{0, 0}, {2, 0}, {2, 2}, {0, 2}});
    CHECK(convexHull({{1, 1}, {0, 0}, {2, 2}}) == std::vector<Point>{{0, 0}, {2, 2}});
}

TEST_CASE("ECM and EVCLUS give the published indices on fourclass", "[.real]") {
    const std::uint64_t seed = GENERATE(range(0, 5));
    const ClusterFindings ecm =
        findClusters(fourClass(), settingsOf("ecm", 4, {"sets=pairs", "omega=no", "delta=3.5"}, seed));
    CHECK(ecm.rand.value().conflict == near(.7949, 1e-4));
    CHECK(ecm.pairwiseNonspecificity == near(.450785, 1e-4));
    const ClusterFindings evclus = findClusters(fourClass(), settingsOf("evclus", 4, {}, seed));
    CHECK(evclus.rand.value().conflict == near(.8015894, 1e-4));
    CHECK(evclus.pairwiseNonspecificity == near(.2690493, 1e-4));
}

TEST_CASE("NN-EVCLUS comes near its published indices on fourclass", "[.real]") {
    const ClusterFindings found =
        findClusters(fourClass(), settingsOf("nn-evclus", 4, {"units=20", "sets=pairs"}, GENERATE(range(0, 5))));
    CHECK(found.rand.value().conflict == near(.8233088, .02));
    CHECK(found.pairwiseNonspecificity == near(.4241045, .05));
}

}  // namespace beliefscope::test
