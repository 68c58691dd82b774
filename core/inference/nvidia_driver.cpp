#include "core/inference/nvidia_driver.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <fstream>

namespace beliefscope {
namespace {

// The attributes' numbers in cuda.h, which is not needed to build.
constexpr int kCapabilityMajor = 75;
constexpr int kCapabilityMinor = 76;

/// Calls a function of the driver, and returns its status. That is 0 for success.
template <class... Arguments>
int callDriver(void* library, const char* name, Arguments... arguments) {
    const auto function = reinterpret_cast<int (*)(Arguments...)>(::dlsym(library, name));
    return function != nullptr ? function(arguments...) : -1;
}

NvidiaCard cardAt(void* library, int index) {
    int device = 0;
    int major = 0;
    int minor = 0;
    std::size_t bytes = 0;
    std::array<char, 256> name{};
    callDriver(library, "cuDeviceGet", &device, index);
    callDriver(library, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
    callDriver(library, "cuDeviceGetAttribute", &major, kCapabilityMajor, device);
    callDriver(library, "cuDeviceGetAttribute", &minor, kCapabilityMinor, device);
    callDriver(library, "cuDeviceTotalMem_v2", &bytes, device);
    return {name.data(), 10 * major + minor, bytes};
}

std::optional<NvidiaDriver> askDriver() {
    void* library = ::dlopen("libcuda.so.1", RTLD_LAZY);
    if (library == nullptr) return std::nullopt;
    NvidiaDriver driver;
    std::ifstream("/sys/module/nvidia/version") >> driver.release;
    callDriver(library, "cuDriverGetVersion", &driver.cudaVersion);
    if (const int status = callDriver(library, "cuInit", 0U); status != 0) {
        const char* name = nullptr;
        callDriver(library, "cuGetErrorName", status, &name);
        driver.failure = name != nullptr ? name : fmt::format("error {}", status);
        return driver;
    }
    int count = 0;
    callDriver(library, "cuDeviceGetCount", &count);
    for (int index = 0; index < count; ++index) driver.cards.push_back(cardAt(library, index));
    return driver;
}

}  // namespace

std::string NvidiaCard::description() const {
    return fmt::format("{} (compute capability {}.{}, {} GiB)", name, capability / 10, capability % 10,
                       (bytes + (1U << 29)) >> 30);
}

std::string NvidiaDriver::description() const {
    return fmt::format("{}for CUDA up to {}.{}", release.empty() ? "" : release + ", ", cudaVersion / 1000,
                       cudaVersion % 1000 / 10);
}

const std::optional<NvidiaDriver>& nvidiaDriver() {
    static const std::optional<NvidiaDriver> driver = askDriver();
    return driver;
}

}  // namespace beliefscope
