#pragma once

#include <exception>
#include <string>

namespace beliefscope {

/// Returns the one line that names an error's cause. LibTorch's messages end in it, after pages of traceback.
std::string causeOf(const std::exception& error);

/// Whether the error says that memory ran out, on the CPU or on a GPU.
bool isOutOfMemory(const std::exception& error);

/// Whether a cause is the GPU's or one of its libraries', and not the model's.
bool isOfCuda(const std::string& cause);

}  // namespace beliefscope
