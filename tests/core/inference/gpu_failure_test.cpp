#include "core/base/files.h"
#include "core/inference/torch/failure.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "core/inference/torch/torch_classifier.h"
#include "tests/support/stand_in_gpu/control.h"

namespace beliefscope::test {
namespace {

constexpr const char* kCudnnIsFull = "cuDNN error: CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED";

auto modelOn(Device device) {
    return openTorchScript(fixture("models/names-its-device.pt"), {{{3, 8, 8}}, device});
}

Matrix<float> whiteImages(std::size_t count) {
    return {count, 192, std::vector<float>(count * 192, 1)};
}

void checkWhiteLogits(const Classifier& network) {
    const Outputs outputs = network.run(whiteImages(40));
    REQUIRE(outputs.size() == 40);
    CHECK(largestDifference(outputs.logits.row(39), {8, 8.5, 9, 5}) < 1e-5);
}

}  // namespace

TEST_CASE("each library's words for a lack of memory are known") {
    for (const char* words :
         {"CUDA out of memory. Tried to allocate 2.00 GiB", "CUDA error: CUBLAS_STATUS_ALLOC_FAILED", kCudnnIsFull,
          "DefaultCPUAllocator: can't allocate memory"})
        CHECK(isOutOfMemory(std::runtime_error(words)));
    CHECK_FALSE(isOutOfMemory(std::runtime_error("CUDA error: an illegal memory access was encountered")));
}

TEST_CASE("the run-time compiler is found in the wheels of CUDA 12 and 13, with its builtins first") {
    const TemporaryFolder site;
    const std::string folder = GENERATE("nvidia/cu13/lib/", "nvidia/cuda_nvrtc/lib/");
    for (const char* name : {"libnvrtc.so.13", "libnvrtc.alt.so.13", "libnvrtc-builtins.so.13.0", "libcublas.so.13"})
        writeFile(site / (folder + name), "x");
    CHECK(runTimeCompilerBeside((site / "torch/lib/any").parent_path()) ==
          std::vector{site / (folder + "libnvrtc-builtins.so.13.0"), site / (folder + "libnvrtc.so.13")});
}

TEST_CASE("a run, dropout and gradients each take smaller batches when the GPU is full", "[.][stand-in]") {
    const auto network = modelOn(kFirstGpu);
    const StandInGpu gpu({{"FAILS_IN", "convolution"}, {"FAILS_ABOVE", "5"}, {"MESSAGE", kCudnnIsFull}});
    SECTION("a run") {
        checkWhiteLogits(*network);
    }
    SECTION("dropout") {
        CHECK(network->runWithDropout(whiteImages(40), 0).rows() == 40);
    }
    SECTION("gradients") {
        CHECK(network->gradientSigns(whiteImages(40), std::vector(40, 0), 1)(39, 0) == -1);
    }
    CHECK(network->device() == kFirstGpu);
    CHECK(network->whyOnCpu().empty());
}

TEST_CASE("a model that does not fit on the GPU goes on on the CPU", "[.][stand-in]") {
    const auto loadedBefore = modelOn(kFirstGpu);
    const StandInGpu gpu({{"FAILS_IN", "convolution"}, {"MESSAGE", "CUDA out of memory"}});
    for (const auto& network : {loadedBefore, modelOn(kFirstGpu)}) {
        checkWhiteLogits(*network);
        CHECK(network->device() == kCpu);
        CHECK(network->whyOnCpu() == "names-its-device.pt runs on the CPU, because cuda:0 ran out of memory.");
    }
}

TEST_CASE("any other failure moves a model to the CPU under auto, and is an error on a named GPU", "[.][stand-in]") {
    const auto automatic = modelOn({});
    const auto named = modelOn(kFirstGpu);
    REQUIRE(automatic->device() == kFirstGpu);
    const StandInGpu gpu({{"FAILS_IN", "convolution"}, {"MESSAGE", "CUDA error: unspecified launch failure"}});
    for (const auto& network : {automatic, modelOn({})}) {
        checkWhiteLogits(*network);
        CHECK(network->device() == kCpu);
        CHECK_THAT(network->whyOnCpu(), Contains("failed on cuda:0") && Contains("launch failure"));
    }
    CHECK_THROWS_WITH(named->run(whiteImages(2)), Contains("on cuda:0") && Contains("launch failure"));
    CHECK_THROWS_WITH(modelOn(kFirstGpu), Contains("on cuda:0") && Contains("launch failure"));
}

TEST_CASE("the accelerator leaves work to the CPU after a failure, and names it", "[.][stand-in]") {
    const auto accelerator = gpuAccelerator({});
    const bool isFull = GENERATE(true, false);
    {
        const StandInGpu gpu({{"FAILS_IN", "sort"}, {"MESSAGE", isFull ? "CUDA out of memory" : "it broke"}});
        CHECK_FALSE(accelerator->withSortedColumns({2, 1, {2, 1}}));
    }
    CHECK(accelerator->withSortedColumns({2, 1, {2, 1}}).has_value() == isFull);
    CHECK(accelerator->failure() == (isFull ? "" : "it broke"));
}

}  // namespace beliefscope::test
