#pragma once

#include <string>

namespace beliefscope {

/// Where a network runs. The default, Auto, stands for the first GPU that works, and for the CPU if none does.
struct Device {
    enum class Kind { Auto, Cpu, Cuda };

    Kind kind = Kind::Auto;
    unsigned index = 0;  ///< which GPU

    /// Reads "auto", "cpu", "cuda" or "cuda:N". Throws UsageError for anything else.
    static Device parse(std::string_view text);
    /// "auto", "cpu" or "cuda:N".
    std::string name() const;
    bool operator==(const Device&) const = default;
};

inline constexpr Device kCpu{Device::Kind::Cpu};
inline constexpr Device kFirstGpu{Device::Kind::Cuda};

/// Whether the CPU has bfloat16 instructions. Without them, bfloat16 is slower than float.
bool cpuHasBfloat16();

}  // namespace beliefscope
