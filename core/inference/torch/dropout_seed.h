#pragma once
// This header is private to core/inference/torch, because it includes LibTorch.

#include <ATen/Context.h>

namespace beliefscope {

/// Seeds the device's default generator, which dropout draws from. Only the network thread may use that generator.
inline void seedDropout(const at::Device& device, std::uint64_t seed) {
    at::Generator(at::globalContext().defaultGenerator(device)).set_current_seed(seed);
}

}  // namespace beliefscope
