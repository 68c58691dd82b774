#include "core/study/image_runner.h"

#include <fmt/core.h>

#include <deque>
#include <future>

#include "core/base/parallel.h"
#include "core/network/traced_size.h"

namespace beliefscope {
namespace {

/// Keeps a batch of large inputs, of which one a core is decoded ahead, to 32 MB.
constexpr std::size_t kMostValuesInBatch = 8 << 20;

/// Small square images were probably made for their model; photographs are usually cut to 224.
Size assumedSize(const std::vector<SetSource>& sets) {
    for (const SetSource& set : sets) {
        if (set.outputs) continue;
        for (const ImageSource& image : set.images) {
            try {
                const Size size = image.load().size;
                return size.height == size.width && size.height <= 224 ? size : Size{224, 224};
            } catch (const InputError&) {
                continue;  // it is reported when the set runs
            }
        }
    }
    return {224, 224};
}

Preprocessing completed(StudyPlan& plan) {
    Preprocessing steps = plan.preprocessing;
    const std::optional<Size> traced = tracedImageSize(plan.model);
    if (steps.size && traced && steps.size != traced) {
        plan.warnings.push_back(fmt::format(
            "{} was traced with images of {}×{} pixels, and is given {}×{}. That is probably the wrong size.",
            plan.model.string(), traced->height, traced->width, steps.size->height, steps.size->width));
    }
    if (!steps.size && traced && std::max(traced->height, traced->width) <= kLargestInputSide) steps.size = traced;
    if (!steps.size) {
        steps.size = assumedSize(plan.sets);
        plan.warnings.push_back(fmt::format("No image size was given, so the network sees {}×{} pixels.",
                                            steps.size->height, steps.size->width));
    }
    if (steps.mean.empty() && steps.deviation.empty()) {
        plan.warnings.emplace_back(
            "No mean or standard deviation was given, so the network sees pixels from 0 to 1. Most models were "
            "trained on normalised images.");
    }
    return steps;
}

Network openNetwork(const StudyPlan& plan, const Preprocessing& steps, const std::string& device) {
    const Size size = steps.size.value();
    NetworkOptions options{.inputShapes = {{3, size.height, size.width}, {1, size.height, size.width}},
                           .device = device,
                           .expectedClasses = static_cast<int>(plan.classes.size())};
    Network network = Network::open(plan.model, options);
    const auto varies = [](const std::vector<float>& values) {
        return std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end();
    };
    if (network.inputShape().front() == 1 && (varies(steps.mean) || varies(steps.deviation))) {
        throw InputError(plan.model,
                         "the model takes grey images, so it needs one mean and one standard deviation, not three");
    }
    return network;
}

struct Decoded {
    ImageRunner::Batch batch;
    Matrix<float> inputs;
};

Decoded decode(const std::vector<ImageSource>& images, const Rows& indices, const Preprocessing& steps, int channels,
               const Job& job) {
    Decoded decoded;
    for (const std::size_t index : indices) {
        job.throwIfStopped();
        try {
            decoded.inputs.appendRow(preprocess(images[index].load(), steps, channels));
            decoded.batch.indices.push_back(index);
        } catch (const std::exception& error) {
            decoded.batch.failures.emplace_back(index, error.what());
        }
    }
    return decoded;
}

}  // namespace

ImageRunner::ImageRunner(StudyPlan& plan, const std::string& device)
    : preprocessing_(completed(plan)), network_(openNetwork(plan, preprocessing_, device)) {
    if (network_.isRepeatable()) return;
    plan.warnings.push_back(plan.model.string() +
                            " gives different outputs for the same image. Call model.eval() before tracing it.");
}

void ImageRunner::run(const std::vector<ImageSource>& images, const std::function<void(const Batch&)>& take,
                      const Job& job) const {
    const InputShape& shape = network_.inputShape();
    const std::size_t fitting = kMostValuesInBatch / static_cast<std::size_t>(shape[0] * shape[1] * shape[2]);
    const std::size_t batchSize = std::clamp<std::size_t>(fitting, 1, std::max<std::size_t>(network_.batchSize(), 8));

    std::deque<std::future<Decoded>> ahead;
    std::size_t next = 0;
    const auto decodeAhead = [&] {
        for (; next < images.size() && ahead.size() < coreCount(); next += batchSize) {
            ahead.push_back(std::async(std::launch::async, [&, first = next] {
                const Rows indices = rowRange(first, std::min(images.size(), first + batchSize));
                return decode(images, indices, preprocessing_, static_cast<int>(shape[0]), job);
            }));
        }
    };
    for (decodeAhead(); !ahead.empty();) {
        Decoded decoded = ahead.front().get();
        ahead.pop_front();
        decodeAhead();
        decoded.batch.outputs = network_.run(decoded.inputs);
        take(decoded.batch);
    }
}

}  // namespace beliefscope
