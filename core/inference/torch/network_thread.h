#pragma once

#include <functional>

namespace beliefscope {

/// Runs `work` on the one long-lived thread that all networks run on, waits for it, and rethrows what it throws.
/// LibTorch keeps its thread pool and its settings for each thread that calls it.
void onNetworkThread(std::function<void()> work);

}  // namespace beliefscope
