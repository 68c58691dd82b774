#include "core/inference/device.h"

#include "core/base/error.h"
#include "core/base/text.h"

namespace beliefscope {

Device Device::parse(std::string_view text) {
    if (text == "auto") return {};
    if (text == "cpu") return kCpu;
    if (text == "cuda") return kFirstGpu;
    if (const auto number = text.starts_with("cuda:") ? parseNumber<unsigned>(text.substr(5)) : std::nullopt)
        return {Kind::Cuda, *number};
    throw UsageError("the device must be auto, cpu, cuda or cuda:N, not \"" + std::string(text) + "\"");
}

std::string Device::name() const {
    return kind == Kind::Auto ? "auto" : kind == Kind::Cpu ? "cpu" : "cuda:" + std::to_string(index);
}

bool cpuHasBfloat16() {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx512bf16") != 0;
#else
    return false;
#endif
}

}  // namespace beliefscope
