#pragma once

#include <vector>

#include "core/base/paths.h"
#include "core/inference/device.h"

namespace beliefscope {

/// Where the LibTorch that is running was loaded from.
fs::path libTorchFolder();
/// Such as "2.11.0, built for CUDA 13.0, with cuDNN 9.19". cuDNN is named only once it has been loaded.
std::string libTorchDescription();

/// Loads LibTorch's CUDA library if the driver can run it, and returns why not otherwise. The first call must come
/// before anything else asks LibTorch about CUDA, since LibTorch keeps its first answer.
const std::string& loadCuda();

/// Returns why a GPU cannot be used, or nothing if it can. The first call for a GPU runs a small kernel on it, because
/// the driver also lists cards that LibTorch has no code for.
std::string whyUnusable(Device gpu);
/// Returns why no GPU can be used, or nothing if one can.
std::string whyNoGpu();

/// Resolves Auto to a real device. Throws InputError, with the reason, if the GPU that is asked for cannot be used.
Device chooseDevice(Device request);

/// Returns NVIDIA's run-time compiler libraries in a Python environment, in the order that they must be loaded.
/// `torchFolder` is LibTorch's lib folder there.
std::vector<fs::path> runTimeCompilerBeside(const fs::path& torchFolder);

}  // namespace beliefscope
