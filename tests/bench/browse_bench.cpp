// Times what the window computes on a click, for 50,000 unlabelled samples: with 1,000 classes, beside 10.

#include <fmt/core.h>

#include <chrono>

#include "core/analysis/explanation.h"
#include "core/analysis/filter.h"
#include "core/run/assembly.h"

namespace beliefscope {
namespace {

constexpr std::size_t kSamples = 50'000;

Analysis analyseRandomLogits(std::size_t classes) {
    std::mt19937_64 random(0);
    std::normal_distribution<float> normal;
    SetSource data{.name = "data", .outputs = Outputs{Matrix<float>(kSamples, classes), Matrix<float>(kSamples, 0)}};
    data.numberSamples(kSamples);
    for (std::size_t row = 0; row < kSamples; ++row) {
        for (float& logit : data.outputs->logits.row(row)) logit = normal(random);
        for (const float lead : {10.0F, 9.0F}) data.outputs->logits(row, random() % classes) += lead;
    }
    return analyse(std::make_shared<const Study>(assembleStudy({.sets = {data}}, {}, {})), {});
}

double medianMilliseconds(const std::function<void()>& work) {
    std::array<double, 9> times{};
    for (double& time : times) {
        const auto start = std::chrono::steady_clock::now();
        work();
        time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

void report(std::size_t classes) {
    const Analysis analysis = analyseRandomLogits(classes);
    const auto filtering = [&](const Filter& filter) {
        return medianMilliseconds([&] { applyFilter(analysis, filter, {}); });
    };
    fmt::print("{:>4} classes: inspect {:.2f} ms, verdict {:.1f} ms, class {:.1f} ms, search {:.1f} ms\n", classes,
               medianMilliseconds([&] { explainSample(analysis, 0); }), filtering({.group = Group::OneOfSeveral}),
               filtering({.classIndex = 3}), filtering({.search = "77"}));
}

}  // namespace
}  // namespace beliefscope

int main() try {
    for (const std::size_t classes : {10, 1000}) beliefscope::report(classes);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
