#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/inference/device.h"

namespace beliefscope {

/// The run of a small model on one engine and device.
struct DeviceTrial {
    std::string engine;
    Device device;
    double imagesPerSecond = 0;
    /// The largest difference of a logit from LibTorch's on the CPU.
    double difference = 0;
    /// It is empty if the device works.
    std::string failure;

    /// Such as "OpenVINO on CPU".
    std::string title() const;
};

/// What `beliefscope doctor` finds.
struct Checkup {
    /// Each is a subject, such as "NVIDIA driver", and what was found of it.
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<DeviceTrial> trials;
    /// A sentence on where models will run, and why.
    std::string conclusion;
};

/// Names the hardware and the libraries, and runs the fashion demo's network on each device. It takes a few seconds.
Checkup checkDevices(const Job& job = {});

/// Says how fast and how exact the device was, or why it failed.
std::string describeTrial(const DeviceTrial& trial);
std::string checkupText(const Checkup& checkup);

}  // namespace beliefscope
