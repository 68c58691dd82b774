#include <fmt/core.h>

#include "core/base/files.h"
#include "core/base/statistics.h"
#include "core/belief/combination.h"
#include "core/fuse/frame_file.h"
#include "core/fuse/fusion_text.h"
#include "core/fuse/joint_training.h"
#include "core/fuse/softmax_learner.h"
#include "tests/support/gradients.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

using Names = std::vector<std::string>;

const std::vector<ModelClasses> kPets{{"breeds", {"tabby", "chihuahua", "anything else"}},
                                      {"kinds", {"cat", "dog", "anything else"}}};
const Refinements kPetFrame{{"", "cat", {"tabby", "other cat"}}, {"kinds", "dog", {"Chihuahua", "other dog"}}};

Conjunction conjunctionOf(const Frame& frame) {
    std::vector<std::vector<Portion>> sources;
    for (const auto& images : frame.images) sources.push_back(portionsOf(images, frame.classCount()));
    return {sources, frame.classCount()};
}

/// Each table is one model's saved probabilities.
Fusion fuseTables(const Names& tables, const FusionSettings& settings) {
    const TemporaryFolder folder;
    PanelFiles files;
    for (const std::string& table : tables)
        writeFile(files.members.emplace_back(folder / fmt::format("m{}.csv", files.members.size() + 1)), table);
    return fuse(std::make_shared<const Panel>(openPanel(files.spec())), settings);
}

}  // namespace

TEST_CASE("the worked fusion of a breed and a kind classifier holds") {
    const Frame frame = buildFrame(kPets, kPetFrame);
    REQUIRE(frame.classes == Names{"tabby", "chihuahua", "other cat", "other dog", "something else"});
    const Matrix<double> first(1, 4, {.45, .45, .05, .05});
    const Matrix<double> second(1, 4, {.8, .1, .02, .08});
    const Verdicts verdicts = combineAll(conjunctionOf(frame), 5, {&first, &second}, 1, 0);
    CHECK(verdicts.conflict[0] == near(.423));
    CHECK(largestDifference(verdicts.beliefs.support(0).pignistic, {.722357, .146101, .107683, .016696, .007163}) <
          1e-6);
    CHECK(verdicts.decided[0] == 0);
}

TEST_CASE("the planned conjunction is Dempster's rule") {
    std::mt19937_64 random(GENERATE(range(0, 20)));
    Frame frame{.classes = Names(7)};
    std::vector<Matrix<double>> masses;
    std::vector<MassFunction> sources;
    for (int source = 0; source < 3; ++source) {
        std::vector<float> logits(5);
        for (float& logit : logits) logit = std::normal_distribution<float>(0, 2)(random);
        const std::vector<double> own = softmax(logits);
        std::map<ClassSet, double> refined{{ClassSet::all(7), own.back()}};
        auto& images = frame.images.emplace_back();
        for (int k = 0; k < 4; ++k) {
            const Rows order = shuffled(rowRange(0, 7), random());
            refined[images.emplace_back(std::vector<int>(order.begin(), order.begin() + 1 + k))] += own[k];
        }
        masses.emplace_back(1, 5, own);
        sources.emplace_back(7, refined);
    }
    const Verdicts verdicts = combineAll(conjunctionOf(frame), 7, {masses.data(), &masses[1], &masses[2]}, 1, 0);
    const Combination expected = combineByDempster(sources);
    CHECK(verdicts.conflict[0] == near(expected.conflict, 1e-12));
    for (const auto& [set, mass] : expected.result.value().focalSets())
        CHECK(verdicts.beliefs.massOf(0, set.classes()) == near(mass));
}

TEST_CASE("the gradient through a fusion is that of its loss") {
    const SavedOutputs clouds = drawClouds({.samples = 12, .classes = 3, .features = 3, .separation = 1});
    const Matrix<float>& features = clouds.outputs.features;
    const std::vector<Trainee> trainees{
        {std::make_shared<SoftmaxLearner>(LinearLayer{features.select(Rows{0, 1, 2}), {0, 1, 0}}, features, .1)},
        {std::make_shared<PrototypeLearner>(startingPrototypes(features, clouds.labels, 3, 3, {1, 1, 1}, 0),
                                            features)}};
    std::vector<ClassSet> truths;
    truths.reserve(12);
    for (int i = 0; i < 12; ++i) truths.push_back(i % 3 == 0 ? ClassSet{0, 2} : ClassSet{i % 5});
    std::vector<double> start = trainees[0].learner->start();
    std::ranges::copy(trainees[1].learner->start(), std::back_inserter(start));
    CHECK(gradientError(jointCost(conjunctionOf(buildFrame(kPets, kPetFrame)), trainees, truths), start) < 1e-6);
}

TEST_CASE("models of 200, 102 and 10 classes fuse with few sets") {
    std::vector<ModelClasses> models{{"birds"}, {"flowers"}, {"things", {"bird", "flower"}}};
    Refinements refinements{{"", "bird", {"other bird"}}, {"", "flower", {"other flower"}}};
    for (const auto& [model, count] : {std::pair(0, 200), std::pair(1, 102)}) {
        for (int k = 0; k < count; ++k)
            refinements[model].fine.push_back(
                models[model].classes.emplace_back(fmt::format("{} {}", models[model].model, k)));
        models[model].classes.emplace_back("anything else");
    }
    for (int k = 2; k < 10; ++k) models[2].classes.push_back(std::to_string(k));
    const Frame frame = buildFrame(models, refinements);
    CHECK(frame.classCount() == 312);
    CHECK(conjunctionOf(frame).sets().size() < 330);
    CHECK(conjunctionOf(frame).cost() < 1600);
}

TEST_CASE("a frame refines by name, in steps, and says what is wrong with it") {
    const Frame nested =
        buildFrame({kPets[0], {"life", {"Animal", "background"}}}, {{"", "animal", {"cat", "chihuahua"}},
                                                                    {"", "cat", {"tabby", "other cat"}},
                                                                    {"life", "background", {"anything else"}}});
    CHECK(nested.images[1] == std::vector<ClassSet>{{0, 1, 2}, {3}});
    CHECK(nested.setNamed("train/Cat") == ClassSet{0, 2});
    CHECK(nested.warnings.empty());
    CHECK_THAT(joined(buildFrame({kPets[0], {"cats", {"tabby", "siamese"}}}, {}).warnings),
               Contains("cats has no class for chihuahua"));
    CHECK_THROWS_WITH(buildFrame(kPets, {{"", "cat", {}}}), Contains("\"cat\" is mapped nowhere"));
    CHECK_THROWS_WITH(buildFrame(kPets, {{"", "cow", {"tabby"}}}), Contains("\"cow\", which is no class of any model"));
    CHECK_THROWS_WITH(buildFrame(kPets, {{"pets", "cat", {"tabby"}}}), Contains("the models are breeds and kinds"));
    CHECK_THROWS_WITH(buildFrame(kPets, {{"", "cat", {"tabby"}}, {"", "tabby", {"cat"}}}), Contains("circle"));
    CHECK(withRefinement(kPetFrame, {"kinds", "dog", {"dog"}}) == Refinements{kPetFrame[0]});
}

TEST_CASE("a frame file reads back as it was written, and as spreadsheets save it") {
    const TemporaryFolder folder;
    const auto read = [&](const std::string& content) {
        writeFile(folder / "frame.csv", content);
        return readFrameFile(folder / "frame.csv");
    };
    const Refinements awkward{{"", "=cat", {"tabby, striped", "\"x\""}}, {"m", "7", {"1", "NA"}}};
    CHECK(read(frameCsv(awkward)) == awkward);
    CHECK(read(frameCsv(kPetFrame)) == kPetFrame);
    Refinements numbered{{"", "bird", {}}};
    for (int k = 0; k < 30; ++k) numbered[0].fine.push_back("bird " + std::to_string(k));
    CHECK(read(frameCsv(numbered)) == numbered);
    CHECK(read("class;fine\nbird;bird 1\nbird;bird 2\nbird;bird 3\nbird;bird 4\nbird;bird 5\n")[0].fine.size() == 5);
    CHECK(read("\xEF\xBB\xBF"
               "Fine;Class\r\ntabby;cat\r\nother cat;Cat\r\n") == Refinements{kPetFrame[0]});
    CHECK_THROWS_WITH(read("model,class,fine\n,cat,tabby\n,dog,\n"), Contains("line 3") && Contains("mapped nowhere"));
    CHECK_THROWS_WITH(read("cat,tabby\ndog,pug\n"), Contains("header"));
}

TEST_CASE("saved outputs are matched by their ids, and their labels narrow each other") {
    const Fusion fusion = fuseTables(
        {"id,label,p_tabby,p_chihuahua,p_anything else\na,tabby,.5,.3,.2\nb,anything else,.1,.1,.8\nc,tabby,.2,.2,.6\n",
         "id,label,p_cat,p_dog,p_anything else\nb,dog,.1,.8,.1\na,cat,.6,.3,.1\n"},
        {{kPetFrame[0], {"", "dog", {"chihuahua", "other dog"}}}, {{"discount", 0}}});
    REQUIRE(fusion.size() == 2);
    CHECK_THAT(joined(fusion.warnings), Contains("Only 2 samples"));
    // For a, the products that agree are .5 · .6, .3 · .3 and .2 · 1.
    CHECK(fusion.verdicts.conflict[0] == near(1 - .59));
    CHECK(fusion.byConflict == Rows{0, 1});
    CHECK(fusion.nameOf(fusion.truths[1]) == "other dog");
    CHECK(fusion.accuracy().share() == 1);
    CHECK_THAT(fusionCsv(fusion), Contains("\na,tabby,tabby,0.41,0.508475,0.508475,0.508475,tabby,cat\n"));
    CHECK_FALSE(compareStrategies(fusion, false)[3].accuracy);
    CHECK_THROWS_WITH(compareStrategies(fusion, true), Contains("labelled reference set"));
}

TEST_CASE("total conflict is named, for a sample and for a whole panel") {
    const FusionSettings undiscounted{.parameters = {{"discount", 0}}};
    const Fusion fusion = fuseTables({"p_a,p_b\n1,0\n.5,.5\n", "p_a,p_b\n0,1\n.2,.8\n"}, undiscounted);
    CHECK(fusion.verdicts.decided == std::vector{kNoDecision, 1});
    CHECK(fusion.verdicts.beliefs.support(0).unknown == 1);
    CHECK_THAT(joined(fusion.warnings), Contains("total conflict on 1 of the samples"));
    const Fusion labelled = fuseTables({"label,p_a,p_b\na,1,0\nb,.5,.5\n", "p_a,p_b\n0,1\n.2,.8\n"}, undiscounted);
    CHECK(compareStrategies(labelled, false)[2].accuracy == .5);
    CHECK_THROWS_WITH(fuseTables({"p_a,p_b\n.9,.1\n.5,.5\n", "p_c,p_d\n.1,.9\n.2,.8\n"}, undiscounted),
                      Contains("total conflict on every sample"));
    CHECK_THROWS_WITH(fuseTables({"p_a,p_b\n.9,.1\n.5,.5\n", "p_a,p_b\n.1,.9\n.2,.8\n.3,.7\n"}, {}),
                      Contains("3 rows"));
    CHECK_THROWS_WITH(fuseTables({".9,.1\n.5,.5\n", ".1,.9\n.2,.8\n"}, {}), Contains("class file"));
}

TEST_CASE("in the fashion demo every fusion beats each model alone") {
    const auto panel = std::make_shared<const Panel>(openPanel({.isDemo = true}));
    const Fusion fusion = fuse(panel, {panel->refinements});
    CHECK(fusion.frame.classCount() == 10);
    CHECK(fusion.accuracy().labelled == 2150);
    CHECK(fusion.warnings.empty());
    const std::vector<StrategyScore> scores = compareStrategies(fusion, true);
    REQUIRE(scores.size() == 8);
    for (const StrategyScore& score : scores) {
        CAPTURE(score.name);
        CHECK((score.isAlone ? score.accuracy < .7 : score.accuracy > .8));
        CHECK(score.fineTuned.value_or(1) > score.accuracy.value() - .02);
    }
}

}  // namespace beliefscope::test
