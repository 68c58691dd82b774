#include "core/inference/torch/mlp.h"

#include "core/base/statistics.h"
#include "core/inference/torch/torch_classifier.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

const std::vector<int> kLabels{0, 1, 1, 0};

Matrix<float> corners() {
    return matrixOf({{0, 0}, {0, 1}, {1, 0}, {1, 1}});
}

Outputs trainAndRun(const MlpOptions& options, const Job& job = {}) {
    MlpTrainer trainer(2, 2, options);
    trainer.train(corners(), kLabels, options.steps, job);
    return loadTorchScript(trainer.torchScript(), "mlp", {{{2}}})->run(corners());
}

}  // namespace

TEST_CASE("a trained MLP opens as a model and has learned XOR") {
    const Outputs outputs = trainAndRun({.loss = GENERATE(Loss::CrossEntropy, Loss::ContrastiveCenter), .steps = 150});
    CHECK(outputs.features.columns() == 2);
    for (std::size_t i = 0; i < 4; ++i) CHECK(argmax(outputs.logits.row(i)) == kLabels[i]);
}

TEST_CASE("training depends on its seed alone, and can be stopped") {
    CHECK(trainAndRun({.steps = 5, .seed = 1}).logits == trainAndRun({.steps = 5, .seed = 1}).logits);
    CHECK(trainAndRun({.steps = 5, .seed = 1}).logits != trainAndRun({.steps = 5, .seed = 2}).logits);
    const std::stop_source stop;
    CHECK_THROWS_AS(trainAndRun({}, {stop.get_token(), [&](const Progress&) { stop.request_stop(); }}), Cancelled);
}

}  // namespace beliefscope::test
