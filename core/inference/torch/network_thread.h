#pragma once

#include <functional>

namespace beliefscope {

/// Runs `work` on the one long-lived thread that all networks run on, waits for it, and rethrows what it throws.
/// There is only one such thread because LibTorch keeps a thread pool and settings for each thread that calls it.
void onNetworkThread(std::function<void()> work);

}  // namespace beliefscope
