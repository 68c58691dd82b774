#include <random>

#include "core/base/statistics.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/torch_classifier.h"
#include "core/inference/torch/trainer.h"
#include "tests/support/loss_values.h"
#include "tests/support/stand_in_gpu/control.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

Matrix<double> randomTable(std::size_t rows, std::size_t columns, std::mt19937_64& random) {
    Matrix<double> table(rows, columns);
    std::generate_n(table.data(), rows * columns, [&] { return std::normal_distribution<double>(1, 2)(random); });
    return table;
}

/// 8×8 noise, with a bright row or column.
TrainingSet stripes() {
    std::mt19937_64 random(0);
    TrainingSet set{Matrix<float>(128, 64)};
    for (int i = 0; i < 128; ++i) {
        set.labels.push_back(i % 4 == 0 ? 1 : 0);
        for (int pixel = 0; pixel < 64; ++pixel) {
            const bool isBright = (i % 4 == 0 ? pixel / 8 : pixel % 8) == 3;
            set.inputs(i, pixel) = std::normal_distribution<float>(isBright ? 2 : 0, .3)(random);
        }
    }
    return set;
}

NetworkShape shapeFor(Architecture architecture, Loss loss) {
    return {.architecture = architecture,
            .input = {1, 8, 8},
            .classCount = 2,
            .dropout = .2,
            .startsPositive = givesEvidence(loss)};
}

void checkLearnsAndReopens(const NetworkShape& shape, const TrainingOptions& options) {
    const TrainingSet set = stripes();
    Trainer trainer(shape, set, options);
    for (int epoch = 0; epoch < trainer.epochCount(); ++epoch) trainer.runEpoch();
    CHECK(trainer.measure(set).accuracy == 1);
    const auto network = loadTorchScript(trainer.torchScript("{}"), "trained", {{shape.input}, kCpu});
    const Outputs reopened = network->run(set.inputs);
    CHECK(largestDifference(reopened.logits.values(), trainer.logitsOf(set.inputs).values()) < 1e-3);
    CHECK((reopened.features.columns() == 2) == shape.hasTwoFeatures);
    CHECK(network->lastLayer.has_value());
    CHECK(network->hasDropout);
    CHECK(network->isRepeatable);
}

}  // namespace

TEST_CASE("the losses follow their formulas") {
    // The squared distances to the centres are 1, 4, 5 and 4, 1, 8.
    const LossInput centred{
        .logits = {2, 3}, .labels = {0, 2}, .features = {2, 2, {1, 0, 2, 0}}, .centres = {3, 2, {0, 0, 3, 0, 0, 2}}};
    CHECK(evaluateLoss(Loss::CrossEntropy, centred).value == near(std::log(3)));
    CHECK(evaluateLoss(Loss::ContrastiveCenter, centred).value ==
          near(std::log(3) + (.5 * 1 / (4 + 5 + 1) + .5 * 8 / (4 + 1 + 1)) / 2));

    // α = (2, 1), and the evidence is all misleading: the KL of (2, 1) from (1, 1) is ln 2 − ½.
    LossInput wrong{.logits = {1, 2, {1, -3}}, .labels = {1}, .baseRates = {1, 2, {.5, .5}}, .priorWeight = 2};
    const double error = 2 * 4. / 9 + 2 * (2. / 9) / 4;
    for (const auto& [epoch, weight] : {std::pair(0, 0.), {5, .5}, {10, 1.}, {30, 1.}}) {
        wrong.epoch = epoch;
        CHECK(evaluateLoss(Loss::Edl, wrong).value == near(error + weight * (std::log(2) - .5)));
    }
    // With no misleading evidence the KL is 0 for any C. α = (0 + 6, 2 + 2).
    const LossInput right{
        .logits = {1, 2, {-1, 2}}, .labels = {1}, .baseRates = {1, 2, {.75, .25}}, .priorWeight = 8, .epoch = 10};
    CHECK(evaluateLoss(Loss::Slue, right).value == near(2 * .36 + 2 * .24 / 11));
}

TEST_CASE("the losses' gradients match finite differences") {
    const Loss loss = GENERATE(Loss::CrossEntropy, Loss::ContrastiveCenter, Loss::Edl, Loss::Slue);
    std::mt19937_64 random(GENERATE(0, 1, 2));
    LossInput input{randomTable(3, 4, random),
                    {0, 3, 1},
                    randomTable(3, 2, random),
                    randomTable(4, 2, random),
                    {1, 4, loss == Loss::Slue ? std::vector{.1, .2, .3, .4} : std::vector(4, .25)},
                    loss == Loss::Slue ? 16. : 4.,
                    7};
    const LossValue exact = evaluateLoss(loss, input);
    for (const auto& [table, gradient] : {std::pair(&input.logits, &exact.byLogits),
                                          {&input.features, &exact.byFeatures},
                                          {&input.centres, &exact.byCentres}}) {
        std::vector<double> differences;
        for (double& value : std::span(table->data(), table->values().size())) {
            value += 1e-6;
            const double above = evaluateLoss(loss, input).value;
            value -= 2e-6;
            differences.push_back((above - evaluateLoss(loss, input).value) / 2e-6);
            value += 1e-6;
        }
        CHECK(largestDifference(gradient->values(), differences) < 1e-7);
    }
    CHECK(largestDifference(exact.byLogits.values(), std::vector<double>(12)) > .01);
}

TEST_CASE("each architecture learns under each loss, and reopens with the same logits") {
    const Loss loss = GENERATE(Loss::CrossEntropy, Loss::ContrastiveCenter, Loss::Edl, Loss::Slue);
    NetworkShape shape = shapeFor(GENERATE(Architecture::Mlp, Architecture::LeNet, Architecture::ResNet), loss);
    shape.hasTwoFeatures = loss == Loss::ContrastiveCenter;
    CAPTURE(shape.architecture, loss);
    checkLearnsAndReopens(shape, {.loss = loss, .epochs = 15, .device = kCpu});
}

TEST_CASE("a network that is trained on the GPU reopens on the CPU", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    const auto [architecture, loss] =
        GENERATE(table<Architecture, Loss>({{Architecture::ResNet, Loss::Slue},
                                            {Architecture::LeNet, Loss::ContrastiveCenter},
                                            {Architecture::Mlp, Loss::Edl}}));
    checkLearnsAndReopens(shapeFor(architecture, loss), {.loss = loss, .epochs = 15, .device = kFirstGpu});
}

TEST_CASE("a layer of prototypes is trained on the GPU", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    const TrainingSet set = stripes();
    Trainer trainer({.architecture = Architecture::Mlp, .input = {1, 8, 8}, .classCount = 2, .hasPrototypes = true},
                    set, {.loss = Loss::Ds, .device = kFirstGpu});
    const double first = trainer.runEpoch().loss;
    for (int epoch = 1; epoch < 10; ++epoch) trainer.runEpoch();
    CHECK(trainer.measure(set).loss < first);
    CHECK(trainer.prototypes().classCount == 2);
}

TEST_CASE("training starts again with a smaller batch, or on the CPU, when the GPU fails", "[.][stand-in]") {
    const TrainingSet set = stripes();
    const NetworkShape shape = shapeFor(Architecture::LeNet, Loss::Edl);
    const auto trained = [&](const TrainingOptions& options) {
        auto trainer = std::make_unique<Trainer>(shape, set, options);
        trainer->runEpoch();
        return trainer;
    };
    SECTION("for lack of memory") {
        const StandInGpu gpu(
            {{"FAILS_IN", "convolution_backward"}, {"FAILS_ABOVE", "8"}, {"MESSAGE", "CUDA out of memory"}});
        const auto trainer = trained({.loss = Loss::Edl, .device = kFirstGpu});
        CHECK(trainer->device() == kFirstGpu);
        CHECK(trainer->warnings() ==
              std::vector<std::string>{"The batch size is 8, because cuda:0 ran out of memory."});
    }
    SECTION("for any other cause, even after an epoch") {
        const auto trainer = trained({.loss = Loss::Edl});
        const StandInGpu gpu({{"FAILS_IN", "lgamma"}, {"MESSAGE", "nvrtc: error: failed to open libnvrtc-builtins"}});
        trainer->runEpoch();
        CHECK(trainer->device() == kCpu);
        CHECK_THAT(trainer->warnings().at(0), Contains("on the CPU") && Contains("nvrtc"));
        const auto onCpu = trained({.loss = Loss::Edl, .device = kCpu});
        onCpu->runEpoch();
        CHECK(trainer->logitsOf(set.inputs) == onCpu->logitsOf(set.inputs));
        CHECK_THROWS_WITH(trained({.loss = Loss::Edl, .device = kFirstGpu}),
                          Contains("failed on cuda:0") && Contains("nvrtc"));
    }
}

TEST_CASE("a trainer depends on its seed alone, and can be stopped") {
    const TrainingSet set = stripes();
    const NetworkShape shape = shapeFor(Architecture::LeNet, Loss::CrossEntropy);
    const auto logitsFor = [&](std::uint64_t seed) {
        Trainer trainer(shape, set, {.seed = seed, .device = kCpu});
        trainer.runEpoch();
        return trainer.logitsOf(set.inputs);
    };
    CHECK(logitsFor(1) == logitsFor(1));
    CHECK(logitsFor(1) != logitsFor(2));
    const std::stop_source stop;
    stop.request_stop();
    CHECK_THROWS_AS(Trainer(shape, set, {}).runEpoch({stop.get_token()}), Cancelled);
}

TEST_CASE("SLUE's base rate starts in one of four ways, and then follows the last batch") {
    const std::vector labels{0, 1, 1, 1, 2, 2};
    CHECK(largestDifference(startingBaseRate(BaseRateStart::Uniform, labels, 3), {1. / 3, 1. / 3, 1. / 3}) < 1e-12);
    CHECK(largestDifference(startingBaseRate(BaseRateStart::Frequency, labels, 3), {1. / 6, .5, 1. / 3}) < 1e-12);
    CHECK(startingBaseRate(BaseRateStart::Commonest, labels, 3) == std::vector<double>{0, 1, 0});
    CHECK(startingBaseRate(BaseRateStart::Rarest, labels, 3) == std::vector<double>{1, 0, 0});

    // One batch, with no dropout: the new base rate is the mean of (r + C·a)/S for the untrained network.
    const TrainingSet set = stripes();
    NetworkShape shape = shapeFor(Architecture::Mlp, Loss::Slue);
    shape.dropout = 0;
    Trainer slue(shape, set, {.loss = Loss::Slue, .baseRate = BaseRateStart::Rarest, .batchSize = 128, .device = kCpu});
    const Matrix<float> evidence = slue.logitsOf(set.inputs);
    double first = 0;
    for (std::size_t i = 0; i < 128; ++i) first += evidence(i, 0) / (evidence(i, 0) + evidence(i, 1) + 8) / 128;
    slue.runEpoch();
    CHECK(slue.prior().weight == 8);
    CHECK(slue.prior().baseRate[0] == near(first, 1e-5));

    Trainer edl(shape, set, {.loss = Loss::Edl, .device = kCpu});
    edl.runEpoch();
    CHECK(edl.prior().weight == 2);
    CHECK(edl.prior().baseRate == std::vector{.5, .5});
}

}  // namespace beliefscope::test
