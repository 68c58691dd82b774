#pragma once
// Private to core/inference/torch: it brings in LibTorch.

#include <ATen/Context.h>

namespace beliefscope {

/// Dropout draws from its device's one generator. Only the network thread uses that.
inline void seedDropout(const at::Device& device, std::uint64_t seed) {
    at::Generator(at::globalContext().defaultGenerator(device)).set_current_seed(seed);
}

}  // namespace beliefscope
