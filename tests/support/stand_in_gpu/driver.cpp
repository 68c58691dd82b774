// The few functions of NVIDIA's driver that the program and scripts/gpu_build.py call.
#include <cstdio>

#include "tests/support/stand_in_gpu/settings.h"

extern "C" {

int cuInit(unsigned /*flags*/) {
    return 0;
}

int cuDriverGetVersion(int* version) {
    *version = std::stoi(stand_in::setting("CUDA", "13000"));
    return 0;
}

int cuDeviceGetCount(int* count) {
    *count = 1;
    return 0;
}

int cuDeviceGet(int* device, int index) {
    *device = index;
    return 0;
}

int cuDeviceGetName(char* name, int size, int /*device*/) {
    return std::snprintf(name, size, "Stand-in GPU") > 0 ? 0 : 1;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    *value = attribute == 75 ? stand_in::capability() / 10 : stand_in::capability() % 10;
    return 0;
}

int cuDeviceTotalMem_v2(std::size_t* bytes, int /*device*/) {  // NOLINT(readability-identifier-naming)
    *bytes = std::size_t{8} << 30;
    return 0;
}
}
