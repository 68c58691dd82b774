#include "core/inference/torch/gpu.h"

#include <ATen/Context.h>
#include <dlfcn.h>
#include <torch/cuda.h>

#include "core/base/error.h"

namespace beliefscope {
namespace {

GpuSupport loadGpuSupport() {
    if (::dlopen("libcuda.so.1", RTLD_LAZY) == nullptr) return {.whyNone = "there is no NVIDIA driver"};
    if (::dlopen((libTorchFolder() / "libtorch_cuda.so").c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr)
        return {.hasDriver = true, .whyNone = std::string("LibTorch's CUDA library did not load: ") + ::dlerror()};
    const int count = static_cast<unsigned char>(torch::cuda::device_count());
    if (count == 0) return {.hasDriver = true, .whyNone = "the driver offers no GPU that this LibTorch can use"};
    // TF32 keeps ten bits, which would make a study's results depend on its device.
    at::globalContext().setAllowTF32CuDNN(false);
    at::globalContext().setAllowTF32CuBLAS(false);
    return {.deviceCount = count, .hasDriver = true};
}

}  // namespace

fs::path libTorchFolder() {
    Dl_info library{};
    ::dladdr(reinterpret_cast<void*>(&torch::cuda::device_count), &library);
    return fs::path(library.dli_fname).parent_path();
}

const GpuSupport& gpuSupport() {
    static const GpuSupport support = loadGpuSupport();
    return support;
}

bool isOutOfMemory(const std::exception& error) {
    const std::string_view message = error.what();
    return message.find("out of memory") != std::string::npos ||
           message.find("can't allocate memory") != std::string::npos ||
           message.find("ALLOC_FAILED") != std::string::npos;
}

bool cpuHasBfloat16() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512bf16") != 0;
#else
    return false;
#endif
}

Device chooseDevice(Device request) {
    if (request == kCpu) return request;
    const GpuSupport& gpus = gpuSupport();
    if (request == Device()) return gpus.deviceCount > 0 ? kFirstGpu : kCpu;
    if (request.index < static_cast<unsigned>(gpus.deviceCount)) return request;
    throw InputError(
        "cannot run on " + request.name() + ": " +
        (gpus.deviceCount == 0 ? gpus.whyNone : "the last GPU is cuda:" + std::to_string(gpus.deviceCount - 1)));
}

}  // namespace beliefscope
