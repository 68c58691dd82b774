#include "core/inference/torch/gpu.h"

#include <ATen/Context.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/ones.h>
#include <caffe2/core/common.h>
#include <dlfcn.h>
#include <fmt/core.h>
#include <torch/cuda.h>
#include <torch/version.h>

#include <map>
#include <mutex>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/inference/nvidia_driver.h"
#include "core/inference/torch/failure.h"

namespace beliefscope {
namespace {

constexpr std::string_view kRemedy =
    "start BeliefScope with its ./run script, which installs a LibTorch that fits if there is one";

/// Such as "13.0". It is empty in a build for the CPU alone.
std::string cudaOfLibTorch() {
    const auto& options = caffe2::GetBuildOptions();
    return options.contains("CUDA_VERSION") ? options.at("CUDA_VERSION") : "";
}

std::string loadCudaOnce() {
    const auto& driver = nvidiaDriver();
    if (!driver) return "there is no NVIDIA driver";
    if (!driver->failure.empty()) return "the NVIDIA driver did not start (" + driver->failure + ")";
    if (driver->cards.empty()) return "the NVIDIA driver finds no card";
    // A driver runs any CUDA of its own major version.
    const std::string cuda = cudaOfLibTorch();
    if (parseNumber<int>(split(cuda, '.').front()) > driver->cudaVersion / 1000)
        return fmt::format("this LibTorch is built for CUDA {}, and the NVIDIA driver is {}. Update the driver, or {}",
                           cuda, driver->description(), kRemedy);
    if (!c10::impl::hasDeviceGuardImpl(at::kCUDA)) {
        // cuDNN, lgamma and digamma open these by name when they first compile a kernel. Python loads them for the same
        // reason.
        for (const fs::path& library : runTimeCompilerBeside(libTorchFolder()))
            ::dlopen(library.c_str(), RTLD_LAZY | RTLD_GLOBAL);
        if (::dlopen((libTorchFolder() / "libtorch_cuda.so").c_str(), RTLD_LAZY | RTLD_GLOBAL) == nullptr)
            return fmt::format("LibTorch's CUDA library did not load ({}); {}", ::dlerror(), kRemedy);
    }
    // TF32 keeps ten bits, which would make a study's results depend on its device.
    at::globalContext().setAllowTF32CuDNN(false);
    at::globalContext().setAllowTF32CuBLAS(false);
    return {};
}

std::string tryKernel(Device gpu) {
    const std::string card = "the " + nvidiaDriver().value().cards.at(gpu.index).description();
    try {
        const at::Tensor ones = at::ones({8}, at::Device(gpu.name()));
        return ones.add(ones).sum().item<float>() == 16 ? "" : card + " gives wrong sums";
    } catch (const std::exception& error) {
        if (isOutOfMemory(error)) return card + " has no memory left";
        return fmt::format("{} cannot run this LibTorch ({}); {}", card, causeOf(error), kRemedy);
    }
}

unsigned cardCount() {
    return loadCuda().empty() ? nvidiaDriver().value().cards.size() : 0;
}

}  // namespace

fs::path libTorchFolder() {
    Dl_info library{};
    ::dladdr(reinterpret_cast<void*>(&torch::cuda::device_count), &library);
    return fs::path(library.dli_fname).parent_path();
}

std::string libTorchDescription() {
    std::string words =
        TORCH_VERSION ", built for " + (cudaOfLibTorch().empty() ? "the CPU" : "CUDA " + cudaOfLibTorch());
    if (!loadCuda().empty() || !at::Context::hasCuDNN()) return words;
    const long version = at::Context::versionCuDNN();
    return fmt::format("{}, with cuDNN {}.{}", words, version / 10000, version % 10000 / 100);
}

const std::string& loadCuda() {
    static const std::string failure = loadCudaOnce();
    return failure;
}

std::string whyUnusable(Device gpu) {
    if (cardCount() == 0) return loadCuda();
    if (gpu.index >= cardCount()) return fmt::format("the last GPU is cuda:{}", cardCount() - 1);
    static std::mutex mutex;
    static std::map<unsigned, std::string> tried;
    const std::scoped_lock lock(mutex);
    if (!tried.contains(gpu.index)) tried[gpu.index] = tryKernel(gpu);
    return tried[gpu.index];
}

std::string whyNoGpu() {
    return chooseDevice({}) == kCpu ? whyUnusable(kFirstGpu) : "";
}

Device chooseDevice(Device request) {
    if (request == Device()) {
        for (Device gpu = kFirstGpu; gpu.index < cardCount(); ++gpu.index) {
            if (whyUnusable(gpu).empty()) return gpu;
        }
        return kCpu;
    }
    if (const std::string why = request == kCpu ? "" : whyUnusable(request); !why.empty())
        throw InputError("cannot run on " + request.name() + ": " + why);
    return request;
}

std::vector<fs::path> runTimeCompilerBeside(const fs::path& torchFolder) {
    std::vector<fs::path> libraries;
    // The wheels of CUDA 13 share one folder, and those of CUDA 12 have one each.
    for (const char* package : {"cu13", "cuda_nvrtc"}) {
        for (const char* start : {"libnvrtc-builtins.so.", "libnvrtc.so."}) {
            std::error_code absent;
            for (const fs::path& file :
                 fs::directory_iterator(torchFolder / "../../nvidia" / package / "lib", absent)) {
                if (file.filename().string().starts_with(start)) libraries.push_back(file.lexically_normal());
            }
        }
    }
    return libraries;
}

}  // namespace beliefscope
