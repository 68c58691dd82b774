#include "core/inference/torch/gpu.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "tests/support/testing.h"

namespace beliefscope::test {
namespace {

void checkSums(const Accelerator& accelerator) {
    // |x| as relu(x) + relu(−x), less 1; the features have no activation.
    const Perceptron network{.hidden = {{{2, 1, {1, -1}}, {0, 0}}, {{1, 2, {1, 1}}, {-1}}},
                             .last = {{2, 1, {2, -1}}, {0, 10}}};
    const Outputs outputs = accelerator.hold(network)({3, 1, {-3, .5, 2}}).value();
    CHECK(outputs.features.values() == std::vector<float>{2, -.5, 1});
    CHECK(outputs.logits.values() == std::vector<float>{4, 8, -1, 10.5, 2, 9});

    // The second class has no bell for the first logit.
    const BellTable bells{.centre = {2, 2, {0, 1, 0, 3}},
                          .centreRest = {2, 2, {0, 0, 0, 1}},
                          .perHalfWidth = {2, 2, {1, .5, 0, 2}},
                          .power = {2, 2, {2, 4, 0, 1}}};
    const Matrix<float> sums = accelerator.hold(bells)({2, 2, {0, 3, -2, 5}}).value();
    CHECK(largestDifference(sums.values(), std::vector{1 + .5, 1 / 3., 1 / 5. + 1 / 17., 1 / 3.}) < 1e-6);

    CHECK(accelerator.withSortedColumns({3, 2, {3, -1, 1, 5, 2, 0}}) == Matrix<float>(3, 2, {1, -1, 2, 0, 3, 5}));
}

}  // namespace

TEST_CASE("the accelerator's code gives worked values on the CPU") {
    checkSums(*acceleratorOn(kCpu));
    CHECK(gpuAccelerator(kCpu) == nullptr);
    CHECK(gpuAccelerator(Device::parse("cuda:200")) == nullptr);
}

TEST_CASE("the accelerator gives worked values on the GPU", "[.][gpu]") {
    if (!whyNoGpu().empty()) skip(whyNoGpu());
    checkSums(*gpuAccelerator(kFirstGpu));
}

}  // namespace beliefscope::test
