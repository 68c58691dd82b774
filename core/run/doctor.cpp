#include "core/run/doctor.h"

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <random>

#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/inference/nvidia_driver.h"
#include "core/inference/onnx/onnx_classifier.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/trainer.h"
#include "core/run/open_model.h"

namespace beliefscope {
namespace {

const InputShape kFashionShape{1, 28, 28};
constexpr double kMostDifference = 1e-3;

Matrix<float> noiseImages(std::size_t count) {
    Matrix<float> images(count, kFashionShape[1] * kFashionShape[2]);
    std::mt19937_64 random(0);
    std::generate_n(images.data(), images.values().size(), [&] { return std::normal_distribution<float>()(random); });
    return images;
}

double speedOf(const Classifier& network, const Matrix<float>& images, const Job& job) {
    const auto start = std::chrono::steady_clock::now();
    std::chrono::duration<double> time{};
    double count = 0;
    for (; time.count() < 0.5; time = std::chrono::steady_clock::now() - start) {
        job.throwIfStopped();
        count += static_cast<double>(network.run(images).size());
    }
    return count / time.count();
}

/// Training under EDL takes kernels that a forward pass does not, and some of those are compiled at run time.
void tryTraining(Device device, const Job& job) {
    const TrainingSet samples{noiseImages(4), {0, 1, 0, 1}};
    const NetworkShape shape{
        .architecture = Architecture::LeNet, .input = kFashionShape, .classCount = 2, .startsPositive = true};
    Trainer trainer(shape, samples, {.loss = Loss::Edl, .device = device});
    trainer.runEpoch({job.stop});
    if (trainer.device() != device) throw InputError(trainer.warnings().back());
}

/// The first trial's logits become `expected`.
void runTrial(DeviceTrial& trial, const fs::path& model, std::vector<float>& expected, const Job& job) try {
    if (trial.device != kCpu) trial.failure = whyUnusable(trial.device);
    if (!trial.failure.empty()) return;
    const auto network = openClassifier(model, {{kFashionShape}, trial.device});
    const Matrix<float> images = noiseImages(512);
    const std::vector<float> logits = network->run(images).logits.values();
    if (expected.empty()) expected = logits;
    for (std::size_t i = 0; i < logits.size() && !std::isnan(trial.difference); ++i)
        trial.difference = std::max<double>(std::abs(logits[i] - expected.at(i)), trial.difference);
    trial.imagesPerSecond = speedOf(*network, images, job);
    if (network->device() != trial.device) throw InputError("it ran out of memory");
    if (!(trial.difference <= kMostDifference))
        throw InputError(fmt::format("its logits differ from the CPU's by {:.2g}", trial.difference));
    if (trial.device != kCpu) tryTraining(trial.device, job);
} catch (const InputError& error) {
    trial.failure = error.what();
    // The user did not choose this model, so its name would only mislead.
    if (trial.failure.starts_with(model.string())) trial.failure.erase(0, model.string().size() + 2);
}

std::string conclusionOf(const Checkup& checkup) {
    const Device chosen = chooseDevice({});
    if (chosen == kCpu) return "Models run on the CPU, because " + whyNoGpu() + '.';
    const bool works = std::ranges::find(checkup.trials, chosen, &DeviceTrial::device)->failure.empty();
    return works ? fmt::format("TorchScript models run on {}, and ONNX models on the CPU.", chosen.name())
                 : fmt::format("{} failed its check. Whatever fails there moves to the CPU, with a warning.",
                               chosen.name());
}

}  // namespace

Checkup checkDevices(const Job& job) {
    job.report({"Asking the driver"});
    const auto& driver = nvidiaDriver();
    Checkup checkup{.facts = {{"CPU", fmt::format("{}, {} cores", cpuName(), coreCount())},
                              {"NVIDIA driver", driver ? driver->description() : "none"}},
                    .trials = {{"LibTorch", kCpu}, {"OpenVINO", kCpu}}};
    for (Device gpu = kFirstGpu; driver && gpu.index < driver->cards.size(); ++gpu.index) {
        checkup.facts.emplace_back("GPU " + gpu.name(), driver->cards[gpu.index].description());
        checkup.trials.push_back({"LibTorch", gpu});
    }
    checkup.facts.emplace_back("LibTorch", libTorchDescription());
    checkup.facts.emplace_back("LibTorch's folder", libTorchFolder().lexically_normal().string());
    checkup.facts.emplace_back("OpenVINO", openVinoVersion());
    std::vector<float> expected;
    for (std::size_t index = 0; index < checkup.trials.size(); ++index) {
        job.report({"Trying each device", index, checkup.trials.size()});
        DeviceTrial& trial = checkup.trials[index];
        runTrial(trial, shareFolder() / "demos/fashion" / (trial.engine == "LibTorch" ? "model.pt" : "model.onnx"),
                 expected, job);
    }
    checkup.conclusion = conclusionOf(checkup);
    return checkup;
}

std::string DeviceTrial::title() const {
    return engine + " on " + (device == kCpu ? "CPU" : device.name());
}

std::string describeTrial(const DeviceTrial& trial) {
    if (!trial.failure.empty()) return "fails: " + trial.failure;
    std::string speed = fmt::format("works, at {:.0f} images a second", trial.imagesPerSecond);
    if (trial.engine == "LibTorch" && trial.device == kCpu) return speed;
    return fmt::format("{}, and agrees with the first to {:.1g}", speed, trial.difference);
}

std::string checkupText(const Checkup& checkup) {
    std::string text;
    for (const auto& [subject, finding] : checkup.facts) text += fmt::format("{:<20}{}\n", subject, finding);
    text += "\nA small network on images of 28×28 pixels:\n";
    for (const DeviceTrial& trial : checkup.trials)
        text += fmt::format("{:<20}{}\n", trial.title(), describeTrial(trial));
    return text + '\n' + checkup.conclusion + '\n';
}

}  // namespace beliefscope
