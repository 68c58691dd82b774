#pragma once

#include <filesystem>
#include <string>

namespace beliefscope {

struct GpuSupport {
    int deviceCount = 0;
    bool hasDriver = false;
    std::string whyNone;  ///< where deviceCount is 0
};

/// Where the LibTorch that is running was loaded from.
std::filesystem::path libTorchFolder();

/// The first call loads LibTorch's CUDA library where there is a driver. It must come before anything else asks
/// LibTorch about CUDA, since LibTorch keeps its first answer.
const GpuSupport& gpuSupport();

/// Throws UsageError unless `request` is auto, cpu, cuda or cuda:N.
void checkDeviceName(const std::string& request);

/// "cpu" or "cuda:N". Throws InputError, with the reason, for a GPU that is asked for and cannot be had.
std::string chooseDevice(const std::string& request);

/// On any device.
bool isOutOfMemory(const std::exception& error);

/// Without such instructions, bfloat16 is slower than float.
bool cpuHasBfloat16();

}  // namespace beliefscope
