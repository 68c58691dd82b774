#include "core/inference/torch/torch_classifier.h"

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/randn.h>
#include <ATen/ops/tensor.h>
#include <fmt/core.h>
#include <torch/csrc/jit/serialization/import.h>

#include <atomic>
#include <mutex>
#include <sstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/rows.h"
#include "core/base/text.h"
#include "core/inference/torch/dropout_seed.h"
#include "core/inference/torch/failure.h"
#include "core/inference/torch/gpu.h"
#include "core/inference/torch/model_file.h"
#include "core/inference/torch/network_thread.h"
#include "core/inference/torch/result_tensors.h"
#include "core/inference/torch/tapped_graph.h"

namespace beliefscope {
namespace {

/// A model that cannot be used, with the bare cause beside the message for the user.
class ModelFailure : public InputError {
public:
    ModelFailure(const fs::path& file, const std::string& message, std::string why)
        : InputError(file, message), cause(std::move(why)) {}

    std::string cause;
};

torch::jit::Module loadModule(const std::string& content, Device device) {
    std::istringstream stream(content);
    return torch::jit::load(stream, at::Device(device.name()));
}

TappedGraph loadGraph(const std::string& content, const fs::path& name, Device device, TappedGraph::Dropout dropout,
                      bool isHalved) {
    try {
        const torch::jit::Module module = loadModule(content, device);
        if (!module.find_method("forward")) throw std::runtime_error("it has no forward method");
        const at::ScalarType half = device == kCpu ? at::kBFloat16 : at::kHalf;
        return TappedGraph(module, at::Device(device.name()), dropout, isHalved ? std::optional(half) : std::nullopt);
    } catch (const std::exception& error) {
        throw ModelFailure(name, "this TorchScript model cannot be loaded: " + causeOf(error), causeOf(error));
    }
}

/// log Σ_{k≠y} exp(oₖ) − o_y. Its gradient is that of cross-entropy over 1 − p_y, so it has the same signs, and does
/// not vanish for a confident sample.
at::Tensor marginLoss(const at::Tensor& logits, const at::Tensor& labels) {
    const at::Tensor own = labels.where(labels.ge(0), logits.argmax(1)).unsqueeze(1);
    return logits.scatter(1, own, -std::numeric_limits<float>::infinity())
        .logsumexp(1)
        .sum()
        .sub(logits.gather(1, own).sum());
}

/// On the CPU, each core has so many to take, so that one which is held up leaves its share to the others.
constexpr std::size_t kBatchesPerCore = 8;

struct Feed {
    InputShape shape;
    std::size_t batchSize = 1;
    bool channelsLast = false;
    /// Whether the model takes N×H×W×C, as one from Keras does. `channelsLast` is only how N×C×H×W lies in memory.
    bool isPermuted = false;
};

template <class Work>
auto resultOnNetworkThread(const Work& work) {
    decltype(work()) result;
    onNetworkThread([&] { result = work(); });
    return result;
}

Outputs read(const std::vector<QueuedResults>& batches) {
    Outputs all;
    for (const QueuedResults& batch : batches) batch.readInto(all);
    return all;
}

/// A loaded model. Only the network thread may run it.
class TorchModel {
public:
    TorchModel(const std::string& content, fs::path name, ClassifierOptions options)
        : name_(std::move(name)), options_(std::move(options)) {
        const Device wanted = chooseDevice(options_.device);
        if (wanted != kCpu) content_ = content;
        try {
            load(content, wanted);
        } catch (const ModelFailure& failure) {
            if (!leaveGpu(failure, failure.cause)) throw;
        }
        if (graph_->hasDropout()) content_ = content;
    }

    void describeIn(Classifier& classifier) const {
        choice_->describeIn(classifier);
        classifier.file = name_;
        classifier.openedWith = options_;
        classifier.engine = "LibTorch";
        classifier.inputShape = feed_.shape;
        classifier.isRepeatable = !graph_->isTraining();
        classifier.hasDropout = graph_->hasDropout();
        classifier.hasGradients = true;
    }

    Outputs run(const Matrix<float>& inputs) {
        return recovering("the model failed", batchSize_,
                          [&] { return gpu_ < 0 ? runOnCores(inputs) : read(queue(inputs)); });
    }

    /// Starts all the batches on the GPU, and waits for none. They go through pinned memory, whose copy does not block.
    std::vector<QueuedResults> queue(const Matrix<float>& inputs) {
        std::vector<QueuedResults> batches;
        for (std::size_t first = 0; first < inputs.rows(); first += batchSize_)
            batches.push_back(start(inputs, first, batchSize_));
        return batches;
    }

    Matrix<float> runWithDropout(const Matrix<float>& inputs, std::uint64_t seed) {
        return recovering("the model failed with dropout on", batchSize_, [&] {
            if (!withDropout_) loadWithDropout();
            return inSerialBatches(inputs, batchSize_, [&](const at::Tensor& batch, const Rows&) {
                seedDropout(at::Device(device().name()), seed);
                return logitsIn(forward(withDropout_->graph, batch), batch.size(0), withDropout_->choice);
            });
        });
    }

    Matrix<float> gradientSigns(const Matrix<float>& inputs, const std::vector<int>& labels, double temperature) {
        return recovering("the model gives no gradient", gradientBatchSize_, [&] {
            return inSerialBatches(inputs, gradientBatchSize_, [&](const at::Tensor& batch, const Rows& rows) {
                const at::Tensor variable = batch.clone().requires_grad_();
                const at::Tensor logits = logitsIn(runGraph(graph_.value(), variable), batch.size(0), *choice_);
                marginLoss(logits.div(temperature), at::tensor(select(labels, rows)).to(logits.device(), at::kLong))
                    .backward();
                return variable.grad().nan_to_num().sign();
            });
        });
    }

    std::vector<PlaceFeatures> runPlaces(const Matrix<float>& inputs) {
        return recovering("the model failed", batchSize_, [&] {
            if (!std::exchange(arePlacesSought_, true)) findPlaces();
            std::vector<PlaceFeatures> all;
            while (withPlaces_ && all.size() < inputs.rows()) {
                const std::size_t count = std::min<std::size_t>(batchSize_, inputs.rows() - all.size());
                readPlaces(forward(withPlaces_->graph, batchAt(inputs, all.size(), count)), count, withPlaces_->choice,
                           all);
            }
            return all;
        });
    }

    std::string withHead(const std::string& head, const std::string& card) const try {
        std::ostringstream content;
        graph_->under(loadModule(head, device()), choice_->features().value()).save(content, {{"model.json", card}});
        return content.str();
    } catch (const std::exception& error) {
        throw InputError(name_, "the model cannot take a new head: " + causeOf(error));
    }

    std::string plain() const try {
        Rows results{choice_->logits()};
        if (const auto features = choice_->features()) results.push_back(*features);
        std::ostringstream content;
        graph_->returning(results, feed_.isPermuted).save(content);
        return content.str();
    } catch (const std::exception& error) {
        throw InputError(name_, "the model cannot be exported: " + causeOf(error));
    }

    Device device() const { return gpu_ < 0 ? kCpu : Device{Device::Kind::Cuda, static_cast<unsigned>(gpu_)}; }
    std::size_t batchSize() const { return batchSize_ * (gpu_ < 0 ? threads_ * kBatchesPerCore : 1); }
    std::string whyOnCpu() const {
        const std::scoped_lock lock(mutex_);
        return whyOnCpu_;
    }

    std::atomic<bool> isHalved = false;

private:
    struct WithDropout {
        TappedGraph graph;
        OutputChoice choice;
    };

    struct WithPlaces {
        TappedGraph graph;
        PlaceChoice choice;
    };

    void findPlaces() {
        const auto features = choice_->features();
        if (!features || feed_.shape.size() != 3) return;
        const c10::InferenceMode inference;
        const torch::jit::GraphOptimizerEnabledGuard optimiser(false);
        const at::Tensor trial = inputFor(graph_.value(), trialBatch());
        const auto featureCount = static_cast<std::size_t>(graph_->run(trial.clone())[*features][0].numel());
        const Size size{static_cast<int>(feed_.shape[1]), static_cast<int>(feed_.shape[2])};
        if (const auto found = PlaceChoice::among(graph_->innerTensors(*features, trial), featureCount, size))
            withPlaces_ = {graph_->returningInner(*features, found->wanted()), *found};
    }

    void loadWithDropout() {
        TappedGraph graph = loadGraph(content_, name_, device(), TappedGraph::Dropout::On, isHalved);
        const OutputChoice choice = choiceFor(graph);
        withDropout_ = {std::move(graph), choice};
    }

    /// `work` takes a batch and its rows, and gives a row of values for each.
    Matrix<float> inSerialBatches(const Matrix<float>& inputs, std::size_t size,
                                  const std::function<at::Tensor(const at::Tensor&, const Rows&)>& work) {
        Matrix<float> all;
        while (all.rows() < inputs.rows()) {
            Rows rows = rowRange(all.rows(), std::min(inputs.rows(), all.rows() + size));
            const auto count = std::ssize(rows);
            if (count == 1 && feed_.batchSize > 1) rows.push_back(rows.front());  // as in batchAt
            Matrix<float> batch = inputs.select(rows);
            const at::Tensor result =
                work(at::from_blob(batch.data(), batchShape(std::ssize(rows))), rows).cpu().flatten(1).contiguous();
            for (std::int64_t i = 0; i < count; ++i)
                all.appendRow({result[i].const_data_ptr<float>(), static_cast<std::size_t>(result.size(1))});
        }
        return all;
    }

    void load(const std::string& content, Device device) {
        graph_.reset();
        withDropout_.reset();
        withPlaces_.reset();
        arePlacesSought_ = false;
        gpu_ = device == kCpu ? -1 : static_cast<int>(device.index);
        const auto loadAs = [&](bool half) {
            isHalved = half;
            graph_.emplace(loadGraph(content, name_, device, TappedGraph::Dropout::Off, half));
            findFeed();
        };
        try {
            loadAs(options_.prefersHalf && (gpu_ >= 0 || cpuHasBfloat16()));
        } catch (const InputError&) {
            if (!isHalved) throw;
            loadAs(false);  // it may have types fixed in its code
        }
        batchSize_ = feed_.batchSize;
        // The graph of gradients holds every layer's output, so its batches are small.
        gradientBatchSize_ = std::min<std::size_t>(batchSize_, 16);
    }

    /// Moves to the CPU if the GPU is out of memory, or if it failed and the user did not ask for it by name.
    bool leaveGpu(const std::exception& error, const std::string& cause) {
        if (gpu_ < 0 || (!isOutOfMemory(error) && options_.device != Device())) return false;
        const std::string why = isOutOfMemory(error) ? fmt::format("{} ran out of memory", device().name())
                                                     : fmt::format("it failed on {} ({})", device().name(), cause);
        load(content_, kCpu);
        const std::scoped_lock lock(mutex_);
        whyOnCpu_ = fmt::format("{} runs on the CPU, because {}.", name_.filename().string(), why);
        return true;
    }

    /// Tries `work` again after each failure that a smaller `batchSize`, or the CPU, may mend.
    template <class Work>
    std::invoke_result_t<Work> recovering(const std::string& failure, std::atomic<std::size_t>& batchSize,
                                          const Work& work) {
        while (true) {
            try {
                return work();
            } catch (const std::exception& error) {
                if (isOutOfMemory(error) && batchSize > 1) {
                    batchSize = batchSize / 2;
                } else if (!leaveGpu(error, causeOf(error))) {
                    throw InputError(name_, failure + " on " + device().name() + ": " + causeOf(error));
                }
            }
        }
    }

    /// On the CPU each core takes whole samples through the network. Sharing out every layer instead makes the cores
    /// wait for each other dozens of times a batch, and all of them for any that another program holds up.
    Outputs runOnCores(const Matrix<float>& inputs) {
        const std::size_t sharers = inputs.rows() >= threads_ ? threads_ : 1;
        const std::size_t rounds = (inputs.rows() + sharers * batchSize_ - 1) / (sharers * batchSize_);
        const std::size_t shares = std::max<std::size_t>(rounds, 1) * sharers;
        const std::size_t size = std::max<std::size_t>((inputs.rows() + shares - 1) / shares, 1);
        std::vector<Outputs> parts((inputs.rows() + size - 1) / size);
        std::atomic<std::size_t> next = 0;
        at::parallel_for(0, static_cast<std::int64_t>(sharers), 1, [&](std::int64_t /*begin*/, std::int64_t /*end*/) {
            for (std::size_t part = next++; part < parts.size(); part = next++)
                start(inputs, part * size, size).readInto(parts[part]);
        });

        Outputs all;
        for (const Outputs& part : parts) {
            for (std::size_t i = 0; i < part.size(); ++i) all.append(part, i);
        }
        return all;
    }

    /// The fastest first. Channels-last breaks models that call view(), and tracing can fix the batch size at 1.
    std::vector<Feed> feeds() const {
        std::vector<Feed> usual;
        std::vector<Feed> permuted;
        for (const InputShape& shape : options_.inputShapes) {
            if (shape.size() != 3) {
                usual.insert(usual.end(), {{shape, 4096}, {shape, 1}});
                continue;
            }
            // On the CPU, 8 photographs: a first layer's output for more is too large for the allocator to keep.
            const std::size_t fitting = 8 * 3 * 224 * 224 / c10::multiply_integers(shape);
            const std::size_t batchSize = gpu_ < 0 ? std::clamp<std::size_t>(fitting, 2, 16) : 128;
            usual.insert(usual.end(), {{shape, batchSize, true}, {shape, batchSize}, {shape, 1}});
            permuted.insert(permuted.end(), {{shape, batchSize, false, true}, {shape, 1, false, true}});
        }
        usual.insert(usual.end(), permuted.begin(), permuted.end());
        return usual;
    }

    void findFeed() {
        std::string cause;
        for (const Feed& candidate : feeds()) {
            try {
                feed_ = candidate;
                choice_ = std::make_shared<const OutputChoice>(choiceFor(graph_.value()));
                return;
            } catch (const AmbiguousOutputs& error) {
                throw Question(name_, error.what(), Question::Topic::ModelOutput, error.choices);
            } catch (const std::exception& error) {
                // A complaint about the channels only says that another of the shapes was the one to try.
                const std::string latest = causeOf(error);
                if (cause.empty() || (!candidate.isPermuted && latest.find("channels") == std::string::npos))
                    cause = latest;
            }
        }
        if (gpu_ >= 0 && isOfCuda(cause))
            throw ModelFailure(name_, "the model failed on " + device().name() + ": " + cause, cause);
        throw ModelFailure(
            name_,
            "the model cannot classify " + describeInputs(options_.inputShapes.at(0)) +
                ". Is that the size it was trained on, and if it was traced, was that with a batch of 1? (" + cause +
                ")",
            cause);
    }

    std::int64_t trialSize() const { return feed_.batchSize > 1 ? 3 : 1; }
    at::Tensor trialBatch() const { return at::randn(batchShape(trialSize()), at::detail::createCPUGenerator(0)); }

    OutputChoice choiceFor(TappedGraph& graph) const {
        return {graph.outputs(), trialResultsOf(forward(graph, trialBatch()), trialSize()), options_};
    }

    QueuedResults start(const Matrix<float>& inputs, std::size_t first, std::size_t most) {
        const std::size_t count = std::min(most, inputs.rows() - first);
        const at::Tensor batch = batchAt(inputs, first, count);
        return {forward(graph_.value(), gpu_ < 0 ? batch : batch.contiguous().pin_memory()), batch.size(0), count,
                choice_};
    }

    /// A model that calls squeeze() loses the dimension of a batch of one, so a lone sample goes in twice.
    at::Tensor batchAt(const Matrix<float>& inputs, std::size_t first, std::size_t count) const {
        const at::Tensor batch =
            at::from_blob(const_cast<float*>(inputs.row(first).data()), batchShape(static_cast<std::int64_t>(count)));
        return count == 1 && feed_.batchSize > 1 ? batch.expand(batchShape(2)) : batch;
    }

    InputShape batchShape(std::int64_t count) const {
        InputShape shape = feed_.shape;
        shape.insert(shape.begin(), count);
        return shape;
    }

    std::vector<at::Tensor> forward(TappedGraph& graph, const at::Tensor& batch) const {
        const c10::InferenceMode inference;
        return runGraph(graph, batch);
    }

    std::vector<at::Tensor> runGraph(TappedGraph& graph, const at::Tensor& batch) const {
        // The optimiser recompiles for every new batch size, and gains nothing on a frozen graph. It is off only here,
        // since freezing needs it to inline nested modules.
        const torch::jit::GraphOptimizerEnabledGuard optimiser(false);
        return graph.run(inputFor(graph, batch));
    }

    /// Always a copy, since a model may change its input in place.
    at::Tensor inputFor(const TappedGraph& graph, const at::Tensor& batch) const {
        const auto format = feed_.channelsLast ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Contiguous;
        const at::Tensor there =
            gpu_ < 0 ? batch : batch.to(at::Device(device().name()), batch.scalar_type(), batch.is_pinned());
        return (feed_.isPermuted ? there.permute({0, 2, 3, 1}) : there).to(graph.scalarType(), false, true, format);
    }

    fs::path name_;
    ClassifierOptions options_;
    std::string content_;  ///< kept only for a model that has dropout, or is on a GPU that it may have to leave
    std::optional<TappedGraph> graph_;
    std::optional<WithDropout> withDropout_;
    std::optional<WithPlaces> withPlaces_;
    bool arePlacesSought_ = false;
    Feed feed_;
    std::shared_ptr<const OutputChoice> choice_;
    std::size_t threads_ = at::get_num_threads();
    std::atomic<int> gpu_ = -1;
    std::atomic<std::size_t> batchSize_ = 1;
    std::atomic<std::size_t> gradientBatchSize_ = 1;
    mutable std::mutex mutex_;
    std::string whyOnCpu_;
};

/// Hands each call to the network thread.
class TorchClassifier : public Classifier {
public:
    TorchClassifier(const std::string& content, const fs::path& name, const ClassifierOptions& options)
        : model_(content, name, options) {
        model_.describeIn(*this);
    }

    Device device() const override { return model_.device(); }
    std::string whyOnCpu() const override { return model_.whyOnCpu(); }
    bool isHalved() const override { return model_.isHalved; }
    std::size_t batchSize() const override { return model_.batchSize(); }

    Outputs run(const Matrix<float>& inputs) const override {
        if (static_cast<std::int64_t>(inputs.columns()) != c10::multiply_integers(inputShape) && inputs.rows() > 0)
            throw std::invalid_argument("the inputs do not have the network's input shape");
        if (std::optional<Outputs> outputs = runQueued(inputs)) return std::move(*outputs);
        return resultOnNetworkThread([&] { return model_.run(inputs); });
    }

    std::vector<PlaceFeatures> runPlaces(const Matrix<float>& inputs) const override {
        return resultOnNetworkThread([&] { return model_.runPlaces(inputs); });
    }
    Matrix<float> runWithDropout(const Matrix<float>& inputs, std::uint64_t seed) const override {
        return resultOnNetworkThread([&] { return model_.runWithDropout(inputs, seed); });
    }

    Matrix<float> gradientSigns(const Matrix<float>& inputs, const std::vector<int>& labels,
                                double temperature) const override {
        return resultOnNetworkThread([&] { return model_.gradientSigns(inputs, labels, temperature); });
    }

private:
    /// Waits for the GPU on the calling thread, which leaves the network thread free to queue the next call. After a
    /// failure it returns nothing, and the plain way then meets that failure again and recovers from it.
    std::optional<Outputs> runQueued(const Matrix<float>& inputs) const try {
        if (device() == kCpu) return std::nullopt;
        return read(resultOnNetworkThread([&] { return model_.queue(inputs); }));
    } catch (const std::exception&) {
        return std::nullopt;
    }

    mutable TorchModel model_;
};

}  // namespace

std::shared_ptr<const Classifier> openTorchScript(const fs::path& file, const ClassifierOptions& options) {
    return loadTorchScript(readFile(file), file, options);
}

std::shared_ptr<const Classifier> loadTorchScript(const std::string& content, const fs::path& name,
                                                  const ClassifierOptions& options) {
    if (const auto why = whyNotTorchScript(content)) throw InputError(name, *why);
    return resultOnNetworkThread([&] { return std::make_shared<const TorchClassifier>(content, name, options); });
}

std::string withHead(const fs::path& file, const ClassifierOptions& options, const std::string& head,
                     const std::string& card) {
    return resultOnNetworkThread([&] { return TorchModel(readFile(file), file, options).withHead(head, card); });
}

std::string plainTorchScript(const fs::path& file, const ClassifierOptions& options) {
    return resultOnNetworkThread([&] { return TorchModel(readFile(file), file, options).plain(); });
}

}  // namespace beliefscope
