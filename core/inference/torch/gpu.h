#pragma once

#include "core/base/paths.h"
#include "core/inference/device.h"

namespace beliefscope {

struct GpuSupport {
    int deviceCount = 0;
    bool hasDriver = false;
    std::string whyNone;  ///< the reason, if deviceCount is 0
};

/// Where the LibTorch that is running was loaded from.
fs::path libTorchFolder();

/// The first call loads LibTorch's CUDA library where there is a driver. It must come before anything else asks
/// LibTorch about CUDA, since LibTorch keeps its first answer.
const GpuSupport& gpuSupport();

/// Resolves Auto to a real device. Throws InputError, with the reason, if the GPU that is asked for cannot be used.
Device chooseDevice(Device request);

/// Whether the error says that memory ran out, on the CPU or on a GPU.
bool isOutOfMemory(const std::exception& error);

/// Whether the CPU has bfloat16 instructions. Without them, bfloat16 is slower than float.
bool cpuHasBfloat16();

}  // namespace beliefscope
