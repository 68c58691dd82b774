#include "core/run/with_head.h"

#include "core/base/parallel.h"
#include "core/run/class_grouping.h"
#include "core/run/recovered_layer.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

class HeadedClassifier : public Classifier {
public:
    /// `owner` keeps its network alive.
    HeadedClassifier(const LiveModel& owner, std::shared_ptr<const Head> head)
        : Classifier(*owner.network()), owner_(owner), head_(std::move(head)) {
        example.logits = head_->logitsOf(example);
        lastLayer = head_->merges() ? std::nullopt : head_->layer;
        hasDropout = hasGradients = false;
    }

    Device device() const override { return own().device(); }
    std::string whyOnCpu() const override { return own().whyOnCpu(); }
    bool isHalved() const override { return own().isHalved(); }
    std::size_t batchSize() const override { return own().batchSize(); }

    Outputs run(const Matrix<float>& inputs) const override {
        Outputs outputs = own().run(inputs);
        outputs.logits = head_->logitsOf(outputs);
        return outputs;
    }

    std::vector<PlaceFeatures> runPlaces(const Matrix<float>& inputs) const override { return own().runPlaces(inputs); }
    Matrix<float> runWithDropout(const Matrix<float>& /*inputs*/, std::uint64_t /*seed*/) const override {
        throw InputError("a model with learned classes cannot run with dropout on until it is exported");
    }

    Matrix<float> gradientSigns(const Matrix<float>& /*inputs*/, const std::vector<int>& /*labels*/,
                                double /*temperature*/) const override {
        throw InputError("a model with learned classes gives no gradients until it is exported");
    }

private:
    const Classifier& own() const { return *owner_.network(); }

    LiveModel owner_;
    std::shared_ptr<const Head> head_;
};

Runner runnerWith(Runner runner, const std::shared_ptr<const Head>& head) {
    runner.recovered = std::make_shared<RecoveredLayer>();
    runner.usesCache = false;  // each label makes another head, which would fill the cache
    if (runner.models.empty()) return runner;
    const LiveModel own = runner.models.front();
    const auto network = std::make_shared<const HeadedClassifier>(own, head);
    runner.models = {own.forRows ? LiveModel{.forRows = network}
                                 : LiveModel{std::make_shared<const ImageRunner>(own.forImages->withNetwork(network))}};
    runner.passes = std::make_shared<PassStore>(nullptr);
    return runner;
}

}  // namespace

Study withHead(Study study, Head head, const std::vector<std::string>& classes, const Job& job) {
    study.models.resize(1);
    ModelOutputs& model = study.models.front();
    const Classifier* network = runnerOf(study).models.empty() ? nullptr : study.runner->models.front().network();
    if (model.isBackbone) head.joinTo({});
    if (network != nullptr && network->lastLayer) head.joinTo(*network->lastLayer);

    Matrix<float> logits(study.size(), classes.size());
    parallelFor(study.size(), 1024, job, [&](std::size_t begin, std::size_t end) {
        std::ranges::copy(head.logitsOf(model.outputs.select(rowRange(begin, end))).values(), logits.row(begin).data());
    });
    model.outputs.logits = std::move(logits);
    // An added class that was merged into one of the model's own no longer counts.
    const int firstAdded = static_cast<int>(model.classes.size()) - model.addedClasses;
    model.addedClasses =
        model.isBackbone
            ? 0
            : static_cast<int>(std::ssize(head.added.bias) + std::ranges::count_if(head.kept, [&](const auto& own) {
                                   return own.front() >= firstAdded;
                               }));
    model.classes = classes;
    model.fingerprint.clear();
    model.lastLayer = head.merges() ? nullptr : shared(head.layer);
    model.prototypes = nullptr;
    model.prior.reset();
    model.onPoints.reset();
    model.head = std::make_shared<const Head>(std::move(head));
    study.runner = std::make_shared<const Runner>(runnerWith(runnerOf(study), model.head));
    study.fit = nullptr;
    study.groups = carriedGroups(study);
    return study;
}

}  // namespace beliefscope
