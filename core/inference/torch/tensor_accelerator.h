#pragma once

#include "core/inference/accelerator.h"
#include "core/inference/device.h"

namespace beliefscope {

/// `device` is one that `chooseDevice` gave. On the CPU it is slower than the code that it stands in for, and serves
/// tests.
std::shared_ptr<const Accelerator> acceleratorOn(Device device);

/// Null unless `request` names a GPU that is there, or is Auto and there is one.
std::shared_ptr<const Accelerator> gpuAccelerator(Device request);

}  // namespace beliefscope
