#pragma once
// For the tests that CTest runs on the stand-in GPU. settings.h lists the names.

#include <dlfcn.h>

#include <map>

#include "core/inference/nvidia_driver.h"
#include "tests/support/testing.h"

namespace beliefscope::test {

/// Changes the stand-in's behaviour until the end of a scope.
class StandInGpu {
public:
    explicit StandInGpu(std::map<std::string, std::string> settings = {}) : settings_(std::move(settings)) {
        REQUIRE(nvidiaDriver().value().cards.at(0).name == "Stand-in GPU");
        for (const auto& [name, value] : settings_) ::setenv(("STAND_IN_GPU_" + name).c_str(), value.c_str(), 1);
    }
    StandInGpu(const StandInGpu&) = delete;
    StandInGpu& operator=(const StandInGpu&) = delete;
    ~StandInGpu() {
        for (const auto& setting : settings_) ::unsetenv(("STAND_IN_GPU_" + setting.first).c_str());
    }

    static int overlaps() {
        return reinterpret_cast<int (*)()>(::dlsym(::dlopen("libcuda.so.1", RTLD_LAZY), "standInOverlaps"))();
    }

private:
    std::map<std::string, std::string> settings_;
};

}  // namespace beliefscope::test
