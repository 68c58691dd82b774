#pragma once

#include <optional>
#include <string>
#include <vector>

namespace beliefscope {

struct NvidiaCard {
    std::string name;
    /// The compute capability, such as 86 for 8.6.
    int capability = 0;
    std::size_t bytes = 0;

    /// Such as "NVIDIA A10 (compute capability 8.6, 22 GiB)".
    std::string description() const;
};

struct NvidiaDriver {
    /// Such as "550.163.01". It is empty where the kernel does not say, as under WSL.
    std::string release;
    /// The newest CUDA that it supports, such as 12040 for 12.4.
    int cudaVersion = 0;
    /// The driver's own name for the error, if it did not start.
    std::string failure;
    /// In the order of cuda:0, cuda:1 and so on.
    std::vector<NvidiaCard> cards;

    /// Such as "550.163.01, for CUDA up to 12.4".
    std::string description() const;
};

/// Asks the driver itself, so it works whether or not LibTorch can use the driver. It is empty if there is no driver.
const std::optional<NvidiaDriver>& nvidiaDriver();

}  // namespace beliefscope
