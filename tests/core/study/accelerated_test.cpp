// What a GPU is given to do, done by the same code on the CPU.

#include <atomic>

#include "core/analysis/method_run.h"
#include "core/inference/torch/tensor_accelerator.h"
#include "core/methods/catalogue.h"
#include "core/run/open_study.h"
#include "core/run/runner.h"
#include "core/study_map/map_layout.h"
#include "tests/support/samples.h"

namespace beliefscope::test {
namespace {

class WatchedAccelerator : public Accelerator {
public:
    explicit WatchedAccelerator(bool hasRoom) : hasRoom_(hasRoom) {}

    Held<Outputs> hold(const Perceptron& network) const override { return watched(real_->hold(network)); }
    Held<Matrix<float>> hold(const BellTable& bells) const override { return watched(real_->hold(bells)); }
    std::optional<Matrix<float>> withSortedColumns(const Matrix<float>& values) const override {
        return hasRoom_ ? real_->withSortedColumns(values) : std::nullopt;
    }

    std::string failure() const override { return real_->failure(); }

    mutable std::atomic<int> uses = 0;

private:
    template <class Result>
    Held<Result> watched(const Held<Result>& work) const {
        return [this, work](const Matrix<float>& inputs) {
            ++uses;
            return hasRoom_ ? work(inputs) : std::nullopt;
        };
    }

    bool hasRoom_;
    std::shared_ptr<const Accelerator> real_ = acceleratorOn(kCpu);
};

}  // namespace

TEST_CASE("PCBS and a map's plane are the same on an accelerator, and where that has no room") {
    const TemporaryFolder folder;
    writeSavedOutputs(folder / "reference.npz", drawClouds({.samples = 2560, .classes = 256, .features = 256}));
    writeSavedOutputs(folder / "data.npz", drawClouds({.samples = 40, .classes = 256, .features = 256, .seed = 1}));
    const Study plain = openStudy({.data = folder / "data.npz", .reference = folder / "reference.npz", .device = kCpu});
    const auto accelerator = std::make_shared<WatchedAccelerator>(GENERATE(true, false));
    Study accelerated = plain;
    accelerated.runner = std::make_shared<const Runner>(Runner{.accelerator = accelerator});

    const auto novelty = [](const Study& study) { return runMethod(study, findMethod("pcbs"), {}).assessment.novelty; };
    CHECK(largestDifference(novelty(accelerated), novelty(plain)) < 1e-5);
    CHECK(accelerator->uses.exchange(0) > 0);

    const auto logits = [](const Study& study) {
        const MapLayout layout = layOutMap(std::make_shared<const Study>(study), {MapSpace::Pca});
        return layout.plane.outputsAt({2, 2, {0, 1, -3, 2}}).logits.values();
    };
    CHECK(largestDifference(logits(accelerated), logits(plain)) < 1e-4);
    CHECK(accelerator->uses == 1);
}

}  // namespace beliefscope::test
