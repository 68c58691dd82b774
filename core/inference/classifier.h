#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/inference/device.h"
#include "core/inference/places.h"
#include "core/learn/perceptron.h"

namespace beliefscope {

/// The shape of one sample's input. For an image it is channels, height and width.
using InputShape = std::vector<std::int64_t>;

/// Such as "images of 224×224 pixels" or "rows of 4 numbers".
std::string describeInputs(const InputShape& shape);

/// What is wanted of a model.
enum class ModelUse {
    Classifier,
    Backbone,  ///< only its features, which are its output if it has no last linear layer
    Features,  ///< only its output, which its card says is features
};

struct ClassifierOptions {
    /// The shapes to try, in order. The first one that the model accepts is used.
    std::vector<InputShape> inputShapes;
    Device device;
    /// The number of classes, if known. It picks the logits when a model has several outputs that could be them.
    int expectedClasses = 0;
    /// Which of those outputs the user chose, counting from 1; or 0.
    int output = 0;
    /// Runs all but the last layer in float16 on a GPU, or in bfloat16 on a CPU that has instructions for it.
    bool prefersHalf = false;
    ModelUse use = ModelUse::Classifier;
};

/// A model that is loaded and ready to run, whichever back end runs it. Any thread may call it.
class Classifier {
public:
    virtual ~Classifier() = default;

    /// Where it runs now. A model moves to the CPU if the GPU's memory is too small, or if the GPU fails under Auto.
    virtual Device device() const = 0;
    /// A warning that says why it runs on the CPU, when it was meant for a GPU. Otherwise it is empty.
    virtual std::string whyOnCpu() const = 0;
    /// Whether it runs in half precision. The CPU or the model may not allow that, even if it was asked for.
    virtual bool isHalved() const = 0;
    /// The number of samples that runs fastest. `run` accepts any number.
    virtual std::size_t batchSize() const = 0;
    /// Takes one row for each sample, flattened from `inputShape`. On a GPU, a second call is queued while the first
    /// one runs, so two threads keep the GPU busier than one.
    virtual Outputs run(const Matrix<float>& inputs) const = 0;
    /// The logits with dropout on, for a model that `hasDropout`. A seed drops the same units for every sample.
    virtual Matrix<float> runWithDropout(const Matrix<float>& inputs, std::uint64_t seed) const = 0;
    /// The sign of the gradient of the cross-entropy of softmax(o/T), for each input value. A negative label stands
    /// for the top class. Throws InputError if the model or its back end gives no gradients.
    virtual Matrix<float> gradientSigns(const Matrix<float>& inputs, const std::vector<int>& labels,
                                        double temperature) const = 0;

    /// The feature maps of each image. It returns none for a model whose features are not pooled from a map.
    virtual std::vector<PlaceFeatures> runPlaces(const Matrix<float>& /*inputs*/) const { return {}; }

    /// Returns the options that load it again on the CPU in float32, so that a file made from it names no device.
    ClassifierOptions optionsForExport() const;

    /// The file that it was loaded from, and how.
    fs::path file;
    ClassifierOptions openedWith;
    /// What an ONNX model's graph calls the features.
    std::vector<std::string> featureNames;
    /// The library that runs it: "LibTorch" or "OpenVINO".
    std::string engine;
    InputShape inputShape;
    /// The outputs of a trial batch. All later outputs have the same widths and form.
    Outputs example;
    /// The layer that turns the features into the logits, if one was found and checked.
    std::optional<LinearLayer> lastLayer;
    /// A few words on each output that could be the logits. It is empty unless there are several.
    std::vector<std::string> outputChoices;
    /// False for a model that was traced in training mode, whose outputs for a sample depend on its batch.
    bool isRepeatable = true;
    bool hasDropout = false;
    bool hasGradients = false;
};

}  // namespace beliefscope
