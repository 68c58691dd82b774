#include "core/run/network_passes.h"

#include <array>

namespace beliefscope {
namespace {

/// Applies ODIN's perturbation. Its step is given in pixels, so it is divided by each channel's deviation.
Matrix<float> nudged(const Classifier& network, Matrix<float> inputs, const Passes& passes,
                     const Preprocessing& steps) {
    if (passes.step == 0) return inputs;
    const Matrix<float> signs =
        network.gradientSigns(inputs, std::vector(inputs.rows(), kUnlabelled), passes.temperature);
    const std::size_t area = inputs.columns() / network.inputShape.front();
    for (std::size_t i = 0; i < inputs.rows(); ++i) {
        for (std::size_t j = 0; j < inputs.columns(); ++j) {
            const float deviation = steps.deviation.empty() ? 1 : steps.deviation[j / area % steps.deviation.size()];
            inputs(i, j) -= static_cast<float>(passes.step) / deviation * signs(i, j);
        }
    }
    return inputs;
}

}  // namespace

Matrix<float> augmented(const Matrix<float>& images, const InputShape& shape, int copy, bool mirrors) {
    constexpr std::array<std::array<int, 2>, 8> kWays{
        {{0, 1}, {0, -1}, {1, 0}, {-1, 0}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
    if (copy == 0) return images;
    const std::int64_t height = shape[1];
    const std::int64_t width = shape[2];
    const auto [down, right] = kWays[(copy - 1) % kWays.size()];
    const std::int64_t length = std::max<std::int64_t>(1, std::min(height, width) / 16) * (1 + (copy - 1) / 8);
    const bool isMirrored = mirrors && copy % 2 == 1;
    Matrix<float> result(images.rows(), images.columns());
    float* next = result.data();
    for (const float* plane = images.data(); plane != images.data() + images.values().size(); plane += height * width) {
        for (std::int64_t y = 0; y < height; ++y) {
            const float* line = plane + width * std::clamp<std::int64_t>(y - down * length, 0, height - 1);
            for (std::int64_t x = 0; x < width; ++x)
                *next++ =
                    line[std::clamp<std::int64_t>((isMirrored ? width - 1 - x : x) - right * length, 0, width - 1)];
        }
    }
    return result;
}

Matrix<float> runPasses(const Classifier& network, const Matrix<float>& inputs, const Passes& passes,
                        const Preprocessing& steps, const Job& job) {
    if (passes.kind == Passes::Kind::Patches) return passes.summarise(inputs);
    PassTally tally;
    for (int pass = 0; pass < passes.count; ++pass) {
        job.throwIfStopped();
        if (passes.kind == Passes::Kind::Dropout) {
            tally.add(network.runWithDropout(inputs, passes.seed * 1000 + pass));
        } else if (passes.kind == Passes::Kind::Augmented) {
            tally.add(network.run(augmented(inputs, network.inputShape, pass, passes.mirrors)).logits);
        } else {
            tally.add(network.run(nudged(network, inputs, passes, steps)).logits, passes.temperature);
        }
    }
    return tally.summary();
}

}  // namespace beliefscope
