#include "core/inference/onnx/onnx_classifier.h"

#include <fmt/format.h>
#include <openvino/core/preprocess/pre_post_process.hpp>
#include <openvino/core/version.hpp>
#include <openvino/pass/constant_folding.hpp>
#include <openvino/pass/manager.hpp>
#include <openvino/runtime/core.hpp>

#include <mutex>
#include <random>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/base/rows.h"
#include "core/base/text.h"
#include "core/inference/nvidia_driver.h"
#include "core/inference/onnx/onnx_reader.h"
#include "core/inference/onnx/onnx_taps.h"

namespace beliefscope {
namespace {

constexpr std::size_t kTrialSamples = 3;
constexpr std::size_t kBatchesPerCore = 16;

/// OpenVINO's rewrites for integer arithmetic round a residual sum differently, which moves a ResNet's logits by 0.1.
const std::pair<std::string, ov::Any> kWithoutIntegerRewrites{"LP_TRANSFORMS_MODE", false};

ov::Core& openVino() {
    static auto* const core = new ov::Core;  // never destroyed, since a model may outlive the static objects
    return *core;
}

/// Whether an input of four axes is N×H×W×C, as Keras has it, and not N×C×H×W.
bool hasChannelsLast(const ov::PartialShape& shape) {
    const auto areChannels = [](const ov::Dimension& axis) { return axis == 1 || axis == 3; };
    return shape.rank() == 4 && areChannels(shape[3]) && !areChannels(shape[1]);
}

/// Returns the model's own shape for one batch of these inputs, or nothing if it does not take them.
std::optional<ov::Shape> batchShapeFor(const ov::PartialShape& declared, const InputShape& inputs,
                                       std::size_t samples) {
    ov::Shape shape(inputs.begin(), inputs.end());
    if (hasChannelsLast(declared)) std::rotate(shape.begin(), shape.begin() + 1, shape.end());
    const bool isFixed = declared.rank().is_static() && declared.size() > 0 && declared[0].is_static();
    shape.insert(shape.begin(), isFixed ? declared[0].get_length() : samples);
    return declared.compatible(shape) && shape[0] > 0 ? std::optional(shape) : std::nullopt;
}

/// Dynamic quantisation takes its scale from the whole batch, so a sample's outputs would depend on the others.
bool quantisesDynamically(const ov::Model& model) {
    return std::ranges::any_of(model.get_ops(),
                               [](const auto& node) { return node->get_type_name() == std::string_view("Round"); });
}

/// Makes a model take N×C×H×W floats, and return floats. A model of bytes gets 255 for an input of 1.
std::shared_ptr<ov::Model> withPlainEnds(const std::shared_ptr<ov::Model>& model, bool channelsLast) {
    ov::preprocess::PrePostProcessor ends(model);
    ends.input().tensor().set_element_type(ov::element::f32);
    if (model->input().get_element_type() == ov::element::u8)
        ends.input().preprocess().mean(-0.5F / 255).scale(1.0F / 255).clamp(0, 255);
    if (channelsLast) ends.input().preprocess().convert_layout({0, 2, 3, 1});
    for (std::size_t index = 0; index < model->outputs().size(); ++index) {
        if (model->output(index).get_element_type().is_real())
            ends.output(index).tensor().set_element_type(ov::element::f32);
    }
    return ends.build();
}

class OnnxClassifier : public Classifier {
public:
    OnnxClassifier(const fs::path& source, const ov::Model& original, const InputShape& inputs, const ov::Shape& batch,
                   const ClassifierOptions& options)
        : isHalved_(options.prefersHalf && cpuHasBfloat16()),
          hasChannelsLast_(hasChannelsLast(original.input().get_partial_shape())),
          samplesInBatch_(batch[0]) {
        const std::shared_ptr<ov::Model> model = original.clone();
        model->reshape(batch);
        const std::vector<ModelOutput> outputs = addTaps(*model);
        const auto names = collect<std::unordered_set<std::string>>(
            model->outputs(), [](const auto& output) { return output.get_names(); });
        tapped_ = model->clone();
        requests_ = requestsFor(model);
        file = source;
        openedWith = options;
        engine = "OpenVINO";
        inputShape = inputs;
        choice_ = OutputChoice(outputs, runTrial(names.size(), ov::shape_size(batch) / samplesInBatch_), options);
        choice_.describeIn(*this);
        if (const auto features = choice_.features())
            featureNames.assign(names[*features].begin(), names[*features].end());
    }

    Device device() const override { return kCpu; }
    bool isHalved() const override { return isHalved_; }
    std::size_t batchSize() const override { return samplesInBatch_ * coreCount() * kBatchesPerCore; }

    std::string whyOnCpu() const override {
        if (openedWith.device == kCpu || (openedWith.device == Device() && !nvidiaDriver())) return {};
        return file.filename().string() + " runs on the CPU, because only TorchScript models can use the GPU.";
    }

    Outputs run(const Matrix<float>& inputs) const override try {
        Outputs all;
        runBatches(requests_, inputs, [&](ov::InferRequest& request, std::size_t samples) {
            const Outputs batch = choice_.read([&](std::size_t index) { return resultOf(request, index).values; });
            for (std::size_t row = 0; row < samples; ++row) all.append(batch, row);
        });
        return all;
    } catch (const ov::Exception& error) {
        throw InputError(file, "the model failed: " + openVinoCause(error));
    }

    std::vector<PlaceFeatures> runPlaces(const Matrix<float>& inputs) const override try {
        std::call_once(placesSought_, [this] { findPlaces(); });
        std::vector<PlaceFeatures> all;
        if (!places_) return all;
        runBatches(placeRequests_, inputs, [&](ov::InferRequest& request, std::size_t samples) {
            for (std::size_t row = 0; row < samples; ++row) {
                const auto values =
                    collect<std::span<const float>>(rowRange(0, places_->wanted().size() + 1), [&](std::size_t index) {
                        const ov::Tensor tensor = request.get_output_tensor(index);
                        const std::size_t size = tensor.get_size() / samplesInBatch_;
                        return std::span(tensor.data<const float>() + row * size, size);
                    });
                all.push_back(places_->read(values, values.back()));
            }
        });
        return all;
    } catch (const ov::Exception& error) {
        throw InputError(file, "the model failed: " + openVinoCause(error));
    }

    Matrix<float> runWithDropout(const Matrix<float>& /*inputs*/, std::uint64_t /*seed*/) const override {
        throw InputError(file, "an ONNX model cannot run with dropout on");
    }

    Matrix<float> gradientSigns(const Matrix<float>& /*inputs*/, const std::vector<int>& /*labels*/,
                                double /*temperature*/) const override {
        throw InputError(file, "an ONNX model gives no gradients");
    }

private:
    using Requests = std::vector<ov::InferRequest>;

    Requests requestsFor(const std::shared_ptr<ov::Model>& model) const {
        // Left to the engine, every core works out the constant parts, such as quantised weights, in memory that they
        // share. That now and then spoils the weights.
        ov::pass::Manager folding;
        folding.register_pass<ov::pass::ConstantFolding>();
        folding.run_passes(model);
        // Each core takes whole batches through the network. Left to itself, OpenVINO would use bfloat16 where it can.
        ov::CompiledModel compiled = openVino().compile_model(
            withPlainEnds(model, hasChannelsLast_), "CPU",
            ov::hint::inference_precision(isHalved_ ? ov::element::bf16 : ov::element::f32),
            ov::hint::dynamic_quantization_group_size(0), kWithoutIntegerRewrites,
            ov::hint::performance_mode(ov::hint::PerformanceMode::THROUGHPUT),
            ov::num_streams(static_cast<int>(coreCount())), ov::hint::enable_cpu_pinning(false));
        // With a second request waiting for it, a core is not idle while its first is read.
        Requests requests;
        for (unsigned i = 0; i < 2 * coreCount(); ++i) requests.push_back(compiled.create_infer_request());
        return requests;
    }

    void findPlaces() const {
        const auto features = choice_.features();
        if (!features || inputShape.size() != 3) return;
        const Size size{static_cast<int>(inputShape[1]), static_cast<int>(inputShape[2])};
        if (const auto found = placeModelOf(*tapped_, *features, size)) {
            placeRequests_ = requestsFor(found->model);
            places_ = found->choice;
        }
    }

    TrialResult resultOf(ov::InferRequest& request, std::size_t index) const {
        const ov::Tensor tensor = request.get_output_tensor(index);
        const std::vector<std::int64_t> shape(tensor.get_shape().begin(), tensor.get_shape().end());
        if (tensor.get_element_type() != ov::element::f32 ||
            !isTableShape(shape, static_cast<std::int64_t>(samplesInBatch_)))
            return {};
        const auto* values = tensor.data<const float>();
        return {{samplesInBatch_, tensor.get_size() / samplesInBatch_, {values, values + tensor.get_size()}},
                shape.size() == 1};
    }

    std::vector<TrialResult> runTrial(std::size_t resultCount, std::size_t width) const {
        Matrix<float> inputs(kTrialSamples, width);
        std::mt19937_64 random(0);
        for (std::size_t row = 0; row < kTrialSamples; ++row) {
            std::uniform_real_distribution<float> value(0, static_cast<float>(row + 1) / kTrialSamples);
            std::ranges::generate(inputs.row(row), [&] { return value(random); });
        }
        std::vector<TrialResult> results(resultCount);
        runBatches(requests_, inputs, [&](ov::InferRequest& request, std::size_t samples) {
            for (std::size_t index = 0; index < resultCount; ++index) {
                const TrialResult some = resultOf(request, index);
                results[index].isList = some.isList;
                for (std::size_t row = 0; row < samples && !some.values.empty(); ++row)
                    results[index].values.appendRow(some.values.row(row));
            }
        });
        return results;
    }

    /// Passes each finished request to `take`, in order, with its number of samples. The last batch is padded with
    /// zeros.
    void runBatches(Requests& requests, const Matrix<float>& inputs,
                    const std::function<void(ov::InferRequest&, std::size_t)>& take) const {
        const std::scoped_lock lock(mutex_);
        const std::size_t batches = (inputs.rows() + samplesInBatch_ - 1) / samplesInBatch_;
        const auto samplesIn = [&](std::size_t batch) {
            return std::min(samplesInBatch_, inputs.rows() - batch * samplesInBatch_);
        };
        for (std::size_t started = 0, finished = 0; finished < batches; ++finished) {
            for (; started < std::min(batches, finished + requests.size()); ++started) {
                ov::InferRequest& request = requests[started % requests.size()];
                ov::Tensor tensor = request.get_input_tensor();
                if (tensor.get_size() != samplesInBatch_ * inputs.columns())
                    throw std::invalid_argument("the inputs do not have the network's input shape");
                float* end = std::copy_n(inputs.row(started * samplesInBatch_).data(),
                                         samplesIn(started) * inputs.columns(), tensor.data<float>());
                std::fill(end, tensor.data<float>() + tensor.get_size(), 0);
                request.start_async();
            }
            ov::InferRequest& request = requests[finished % requests.size()];
            request.wait();
            take(request, samplesIn(finished));
        }
    }

    bool isHalved_;
    bool hasChannelsLast_;
    std::size_t samplesInBatch_;
    OutputChoice choice_;
    mutable std::mutex mutex_;
    mutable Requests requests_;
    // The model that returns feature maps is compiled from `tapped_` when it is first needed.
    std::shared_ptr<ov::Model> tapped_;
    mutable std::once_flag placesSought_;
    mutable std::optional<PlaceChoice> places_;
    mutable Requests placeRequests_;
};

std::string describeShape(const ov::PartialShape& shape) {
    const auto axes = collect<std::string>(
        shape, [](const ov::Dimension& axis) { return axis.is_static() ? axis.to_string() : "any"; });
    return fmt::format("{}", fmt::join(axes, " × "));
}

}  // namespace

std::shared_ptr<const Classifier> openOnnx(const fs::path& file, const ClassifierOptions& options) {
    const std::shared_ptr<const ov::Model> model = readOnnx(file);
    const ov::PartialShape& declared = model->input().get_partial_shape();
    std::string cause;
    for (const InputShape& inputs : options.inputShapes) {
        // An image is enough work for a core, but a row is not. A model may have a batch of 1 fixed inside it.
        const bool takesMany = inputs.size() == 1 && !quantisesDynamically(*model);
        for (const std::size_t samples : takesMany ? Rows{256, 1} : Rows{1}) {
            try {
                if (const auto batch = batchShapeFor(declared, inputs, samples))
                    return std::make_shared<const OnnxClassifier>(file, *model, inputs, *batch, options);
            } catch (const AmbiguousOutputs& error) {
                throw Question(file, error.what(), Question::Topic::ModelOutput, error.choices);
            } catch (const NoScores& error) {
                if (samples == 1) throw InputError(file, std::string("this is not a classifier: ") + error.what());
            } catch (const std::exception& error) {
                if (cause.empty()) cause = openVinoCause(error);
            }
        }
    }
    if (cause.empty()) cause = "its input has the shape " + describeShape(declared);
    throw InputError(file, "the model cannot classify " + describeInputs(options.inputShapes.at(0)) + ": " + cause);
}

std::optional<Size> onnxImageSize(const fs::path& file) {
    const ov::PartialShape shape = readOnnx(file)->input().get_partial_shape();
    const std::ptrdiff_t first = hasChannelsLast(shape) ? 1 : 2;
    if (shape.rank() != 4 || shape[first].is_dynamic() || shape[first + 1].is_dynamic()) return std::nullopt;
    return Size{static_cast<int>(shape[first].get_length()), static_cast<int>(shape[first + 1].get_length())};
}

std::string openVinoVersion() {
    return std::string(split(ov::get_openvino_version().buildNumber, '-').front());
}

std::string cpuName() {
    return std::string(trimmed(openVino().get_property("CPU", ov::device::full_name)));
}

}  // namespace beliefscope
