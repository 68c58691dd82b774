#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "core/base/outputs.h"

namespace beliefscope {

/// Of one sample: channels, height and width for an image.
using InputShape = std::vector<std::int64_t>;

struct NetworkOptions {
    /// Tried in order; the first that the model takes is used.
    std::vector<InputShape> inputShapes;
    std::string device = "auto";
    /// Picks the logits where a model has several outputs that could be them.
    int expectedClasses = 0;
    /// Which of those it is, from 1, where the user has said; else 0.
    int output = 0;
    /// Runs all but the last layer in float16 on a GPU, or in bfloat16 on a CPU that has instructions for it.
    bool prefersHalf = false;
};

/// A TorchScript classifier, ready to run. Its features are its own second output or, failing that, the input of
/// its last linear layer. Any thread may call it; the work is done on the network thread.
class Network {
public:
    /// Throws InputError where the file is no model, or the model takes none of the input shapes; and a Question where
    /// several of its outputs could be the logits.
    static Network open(const std::filesystem::path& file, const NetworkOptions& options);
    /// `name` is for messages.
    static Network fromContent(const std::string& content, const std::filesystem::path& name,
                               const NetworkOptions& options);

    /// "cpu" or "cuda:N". A model that does not fit in the GPU's memory, even one sample at a time, moves to the CPU.
    std::string device() const;
    /// False too where it was asked for, but the CPU or the model cannot.
    bool isHalved() const;
    const InputShape& inputShape() const;
    int classCount() const { return example().classCount(); }
    /// The outputs of a trial batch: their widths and form are those of all.
    const Outputs& example() const;
    /// False for a model that was traced while training, whose outputs for a sample change from batch to batch.
    bool isRepeatable() const;
    /// The number of samples that runs fastest. `run` takes any number.
    std::size_t batchSize() const;
    /// Where several outputs could be the logits, a few words on each; else none.
    const std::vector<std::string>& outputChoices() const;
    /// Only where it was checked to turn the features into the logits.
    const std::optional<LinearLayer>& lastLayer() const;

    /// One row a sample, flattened from `inputShape`. Where memory runs out it goes on with smaller batches.
    Outputs run(const Matrix<float>& inputs) const;

    bool hasDropout() const;
    /// The logits with dropout on. A seed drops the same units for every sample.
    Matrix<float> runWithDropout(const Matrix<float>& inputs, std::uint64_t seed) const;

    /// For each input value, −1, 0 or 1: the way that raises the cross-entropy of softmax(o/T) at the sample's label. A
    /// negative label stands for the top class. Throws InputError for a model that has no gradient.
    Matrix<float> lossSlopes(const Matrix<float>& inputs, const std::vector<int>& labels, double temperature = 1) const;

    /// The content of a model that feeds this one's features to the TorchScript `head`, with `card` as its model.json.
    std::string withHead(const std::string& head, const std::string& card) const;

private:
    class Model;
    std::shared_ptr<Model> model_;
};

}  // namespace beliefscope
