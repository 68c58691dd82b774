#pragma once

#include "core/base/enum_names.h"
#include "core/base/matrix.h"

namespace beliefscope {

enum class Architecture {
    Mlp,
    LeNet,
    ResNet,  ///< eight layers, with batch normalisation
    Head,    ///< a classifier on another model's features
};
template <>
inline constexpr std::string_view kNames<Architecture> = "mlp|lenet|resnet|head";

/// How one input of a network is computed from a table's row. This encoding is part of the saved model, so the model
/// accepts raw rows.
struct CodedInput {
    int column = 0;
    /// For a categorical column, the level at which this input is 1. It is negative for a numeric column.
    int level = -1;
    /// The mean and standard deviation that standardise a numeric column. A missing value counts as the mean.
    float mean = 0;
    float deviation = 1;
};

struct NetworkShape {
    Architecture architecture = Architecture::Mlp;
    /// The shape of one input sample.
    std::vector<std::int64_t> input;
    int classCount = 0;
    /// The encoding of a table's columns. It is empty for images.
    std::vector<CodedInput> coding;
    /// The number that a head divides its inputs by.
    float inputScale = 1;
    /// Whether a head has a hidden layer. It needs one only if its features are to be trained.
    bool hasHiddenLayer = true;
    bool hasTwoFeatures = false;
    double dropout = 0;
    /// Whether the output biases start at 1. Evidence is ReLU(o), which would have no gradient if o started below 0.
    bool startsPositive = false;
    /// Whether the last layer is a PrototypeLayer. The model then has a TorchScript method `prototypes`, which returns
    /// p, α and γ, ordered by class.
    bool hasPrototypes = false;
};

/// A network as TorchScript source and a list of tensors. Its forward returns the logits and the features.
struct Blueprint {
    struct Tensor {
        enum class Role { Weight, Buffer, Indices };

        std::string name;
        std::vector<std::int64_t> shape;
        Role role = Role::Weight;
        /// The tensor starts as `values` plus uniform noise within ±`bound`. A single value is repeated to fill it.
        std::vector<float> values{0};
        double bound = 0;
    };

    std::vector<Tensor> tensors;
    std::string source;
    std::int64_t featureCount = 0;
};

Blueprint blueprintOf(const NetworkShape& shape);

}  // namespace beliefscope
