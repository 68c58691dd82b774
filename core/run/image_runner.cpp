#include "core/run/image_runner.h"

#include <fmt/core.h>

#include <deque>
#include <future>
#include <utility>

#include "core/base/parallel.h"
#include "core/io/models/model_card.h"
#include "core/run/network_passes.h"
#include "core/run/open_model.h"
#include "core/run/output_cache.h"

namespace beliefscope {
namespace {

/// Limits a batch of large inputs to 32 MB, or four times that on a GPU. Each core decodes one batch ahead.
constexpr std::size_t kMostValuesInBatch = 8 << 20;

/// Guesses the model's input size. Small square images were probably made for their model, and photographs are usually
/// cut to 224.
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
    const std::optional<Size> traced = exportedImageSize(plan.model);
    if (steps.size && traced && steps.size != traced)
        plan.warnings.push_back(fmt::format(
            "{} was traced with images of {}×{} pixels, and is given {}×{}. That is probably the wrong size.",
            plan.model.string(), traced->height, traced->width, steps.size->height, steps.size->width));
    if (!steps.size && traced && std::max(traced->height, traced->width) <= kLargestInputSide) steps.size = traced;
    if (!steps.size) {
        steps.size = assumedSize(plan.sets);
        plan.warnings.push_back(fmt::format("No image size was given, so the network sees {}×{} pixels.",
                                            steps.size->height, steps.size->width));
    }
    if (steps.mean.empty() && steps.deviation.empty())
        plan.warnings.emplace_back(
            "No mean or standard deviation was given, so the network sees pixels from 0 to 1. Most models were trained "
            "on normalised images.");
    for (const SetSource& set : plan.sets) {
        if (set.role != Role::Data || set.outputs) continue;
        if (const auto warning = warningAboutDepth(set.images, steps)) plan.warnings.push_back(*warning);
    }
    return steps;
}

std::shared_ptr<const Classifier> openNetwork(const StudyPlan& plan, const Preprocessing& steps,
                                              const StudySpec& spec) {
    const Size size = steps.size.value();
    ClassifierOptions options{.inputShapes = {{3, size.height, size.width}, {1, size.height, size.width}},
                              .device = spec.device,
                              .expectedClasses = static_cast<int>(plan.classes.names.size()),
                              .output = spec.modelOutput,
                              .prefersHalf = spec.prefersHalf,
                              .use = plan.use};
    auto network = openClassifier(plan.model, options);
    const auto varies = [](const std::vector<float>& values) {
        return std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end();
    };
    if (network->inputShape.front() == 1 && (varies(steps.mean) || varies(steps.deviation)))
        throw InputError(plan.model,
                         "the model takes grey images, so it needs one mean and one standard deviation, not three");
    return network;
}

bool isViewFor(const Image& view, const Classifier& network) {
    return network.inputShape == InputShape{view.channels, view.size.height, view.size.width};
}

}  // namespace

struct ImageRunner::Prepared {
    /// At first it holds only the outputs that were in the cache.
    Batch batch;
    std::vector<std::string> keys;  ///< one for each of batch.indices
    std::vector<bool> isCached;     ///< likewise
    Matrix<float> inputs;           ///< of the others
    Outputs fresh;                  ///< of those inputs, once they have been run
};

ImageRunner::ImageRunner(StudyPlan& plan, const StudySpec& spec, const std::string& fingerprint)
    : preprocessing_(completed(plan)), network_(openNetwork(plan, preprocessing_, spec)) {
    if (!fingerprint.empty()) {
        cacheIdentity_ =
            fmt::format("{} {} {} {} {} {}", fingerprint, modelCardJson({}, preprocessing_), spec.followsExif,
                        spec.modelOutput, network_->example.classCount(), network_->device() == kCpu);
        if (network_->isHalved()) cacheIdentity_ += " half";
    }
    if (spec.prefersHalf && !network_->isHalved())
        plan.warnings.push_back(std::string("The network runs in full precision: ") +
                                (network_->device() == kCpu && !cpuHasBfloat16()
                                     ? "this CPU has no bfloat16 instructions."
                                     : "the model fails in half."));
    if (network_->isRepeatable) return;
    plan.warnings.push_back(plan.model.string() +
                            " gives different outputs for the same image. Call model.eval() before tracing it.");
}

ImageRunner ImageRunner::withNetwork(std::shared_ptr<const Classifier> network) const {
    ImageRunner runner = *this;
    runner.network_ = std::move(network);
    runner.cacheIdentity_.clear();
    return runner;
}

Image ImageRunner::viewOf(const ImageSource& image) const {
    if (image.view && isViewFor(*image.view, *network_)) return *image.view;
    return networkView(image.load(), preprocessing_, static_cast<int>(network_->inputShape.front()));
}

std::size_t ImageRunner::batchSize() const {
    const InputShape& shape = network_->inputShape;
    const std::size_t fitting = (network_->device() == kCpu ? 1 : 4) * kMostValuesInBatch /
                                static_cast<std::size_t>(shape[0] * shape[1] * shape[2]);
    return std::clamp<std::size_t>(fitting, 1, std::max<std::size_t>(network_->batchSize(), 8));
}

Outputs ImageRunner::runViews(std::size_t count, const std::function<Image(std::size_t)>& makeView, const Job& job,
                              const Passes& passes) const {
    // With small batches, a slider's single image does not wait long and a stop is noticed soon.
    const std::size_t size = std::min<std::size_t>(batchSize(), network_->device() == kCpu ? coreCount() : count);
    Outputs all;
    while (all.size() < count) {
        job.report({"Running the network", all.size(), count});
        Matrix<float> inputs;
        for (std::size_t i = all.size(); i < std::min(count, all.size() + size); ++i)
            inputs.appendRow(normalised(makeView(i), preprocessing_));
        Outputs some = network_->run(inputs);
        if (passes.kind != Passes::Kind::None) some.passes = runPasses(*network_, inputs, passes, preprocessing_, job);
        for (std::size_t i = 0; i < some.size(); ++i) all.append(some, i);
    }
    return all;
}

ImageRunner::Prepared ImageRunner::prepare(const SetSource& set, const Rows& indices, const OutputCache* cache,
                                           const Job& job) const {
    Prepared prepared;
    for (const std::size_t index : indices) {
        job.throwIfStopped();
        const ImageSource& image = set.images[index];
        const char* file = image.pixels ? set.path.c_str() : image.file.c_str();
        const std::string key = cache == nullptr ? "" : OutputCache::keyOf(set.ids[index], file);
        const bool isCached = cache != nullptr && cache->fetch(key, prepared.batch.outputs);
        try {
            if (!isCached) prepared.inputs.appendRow(normalised(viewOf(image), preprocessing_));
            prepared.batch.indices.push_back(index);
            prepared.keys.push_back(key);
            prepared.isCached.push_back(isCached);
        } catch (const std::exception& error) {
            prepared.batch.failures.emplace_back(index, error.what());
        }
    }
    return prepared;
}

ImageRunner::Prepared ImageRunner::judge(Prepared prepared, const Passes& passes, const Job& job) const {
    if (prepared.inputs.empty()) return prepared;
    job.throwIfStopped();
    prepared.fresh = passes.kind == Passes::Kind::None
                         ? network_->run(prepared.inputs)
                         : Outputs{runPasses(*network_, prepared.inputs, passes, preprocessing_, job)};
    return prepared;
}

ImageRunner::Batch ImageRunner::finish(Prepared prepared, OutputCache* cache) {
    Batch& batch = prepared.batch;
    batch.fromCache = batch.outputs.size();
    if (prepared.inputs.empty()) return std::move(batch);
    const Outputs& fresh = prepared.fresh;
    const Outputs cached = std::exchange(batch.outputs, {});
    std::vector<std::string> freshKeys;
    for (std::size_t i = 0; i < batch.indices.size(); ++i) {
        batch.outputs.append(prepared.isCached[i] ? cached : fresh,
                             prepared.isCached[i] ? i - freshKeys.size() : freshKeys.size());
        if (!prepared.isCached[i]) freshKeys.push_back(prepared.keys[i]);
    }
    if (cache != nullptr) cache->store(freshKeys, fresh);
    return std::move(batch);
}

std::unique_ptr<OutputCache> ImageRunner::openCache(const SetSource& set, const Passes& passes) const {
    if (cacheIdentity_.empty() || set.path.empty()) return nullptr;
    const std::string identity = cacheIdentity_ + identityOfData({.data = set.path});
    if (passes.kind == Passes::Kind::None) return std::make_unique<OutputCache>(identity, network_->example);
    return std::make_unique<OutputCache>(
        fmt::format("{} {} {} {} {} {} {}", identity, static_cast<int>(passes.kind), passes.count, passes.mirrors,
                    passes.temperature, passes.step, passes.seed),
        Outputs{Matrix<float>(0, network_->example.classCount() + PassTally::kExtraColumns)});
}

std::optional<std::string> ImageRunner::run(const SetSource& set, const std::function<void(const Batch&)>& take,
                                            const Job& job, const Passes& passes) const {
    const std::unique_ptr<OutputCache> cache = openCache(set, passes);
    std::deque<std::future<Prepared>> ahead;
    std::size_t next = 0;
    const auto prepareAhead = [&] {
        while (next < set.images.size() && ahead.size() < coreCount()) {
            Rows indices = rowRange(next, std::min(set.images.size(), next + batchSize()));
            next += indices.size();
            ahead.push_back(std::async(
                std::launch::async, [&, rows = std::move(indices)] { return prepare(set, rows, cache.get(), job); }));
        }
    };
    std::vector<std::string> keys;
    std::deque<std::future<Prepared>> running;
    for (prepareAhead(); !ahead.empty() || !running.empty(); running.pop_front()) {
        // A GPU is given the next batch before the results of this one are waited for.
        const bool overlaps = network_->device() != kCpu;
        for (; !ahead.empty() && running.size() < (overlaps ? 2 : 1); prepareAhead()) {
            running.push_back(std::async(
                overlaps ? std::launch::async : std::launch::deferred,
                [&, prepared = ahead.front().get()]() mutable { return judge(std::move(prepared), passes, job); }));
            ahead.pop_front();
        }
        Prepared judged = running.front().get();
        keys.insert(keys.end(), judged.keys.begin(), judged.keys.end());
        take(finish(std::move(judged), cache.get()));
    }
    if (cache) cache->keepOnly(keys);
    if (!cache || cache->whyUnwritable().empty()) return std::nullopt;
    return "Outputs cannot be cached, so the network will run again next time. " + cache->whyUnwritable() + ".";
}

std::string describePreprocessing(const StudyPlan& plan, const ImageRunner& runner) {
    const std::string steps = runner.preprocessing().description();
    return plan.preprocessingOrigin.empty() ? steps : fmt::format("{} (from {})", steps, plan.preprocessingOrigin);
}

}  // namespace beliefscope
