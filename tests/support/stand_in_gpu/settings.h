#pragma once
// A stand-in for an NVIDIA driver and card, as a libcuda.so.1 that tests put on LD_LIBRARY_PATH. These variables, each
// starting with STAND_IN_GPU_, change how it behaves:
//
//     CUDA         the CUDA version that the driver supports, such as 12020
//     CAPABILITY   the card's compute capability. Below 75 every kernel fails, as with LibTorch for CUDA 13
//     FAILS_IN     a part of the names of operators that fail
//     FAILS_ABOVE  they fail only if their first tensor has more rows than this
//     MESSAGE      what they say
//     SLOW         if set, a batch is not done until another is queued behind it, or two seconds have passed

#include <cstdlib>
#include <string>

namespace stand_in {

inline std::string setting(const std::string& name, const char* otherwise = "") {
    const char* value = std::getenv(("STAND_IN_GPU_" + name).c_str());
    return value != nullptr ? value : otherwise;
}

inline int capability() {
    return std::stoi(setting("CAPABILITY", "86"));
}

}  // namespace stand_in
