#pragma once

#include <cstdint>
#include <string>

#include "core/base/matrix.h"

namespace beliefscope {

enum class Architecture {
    Mlp,
    LeNet,
    ResNet,  ///< eight layers, with batch normalisation
    Head,    ///< on another model's features
};
inline const std::vector<std::string> kArchitectureNames{"mlp", "lenet", "resnet", "head"};

/// How one input of a network is made from a table's row. It is part of the saved model, which then takes rows as they
/// are read.
struct CodedInput {
    int column = 0;
    /// For a column of words: the input is 1 where the row has this one. Negative for numbers.
    int level = -1;
    /// A missing value counts as the mean.
    float mean = 0;
    float deviation = 1;
};

struct NetworkShape {
    Architecture architecture = Architecture::Mlp;
    /// Of one sample.
    std::vector<std::int64_t> input;
    int classCount = 0;
    /// For a table.
    std::vector<CodedInput> coding;
    /// What a head divides its inputs by.
    float inputScale = 1;
    /// A head has no hidden layer unless a loss must shape its features.
    bool hasHiddenLayer = true;
    bool hasTwoFeatures = false;
    double dropout = 0;
    /// Evidence is ReLU(o), and would have no gradient if it started below 0.
    bool startsPositive = false;
    /// The last layer is a PrototypeLayer, and the method `prototypes` returns its p, α and γ, class by class.
    bool hasPrototypes = false;
};

/// A network as TorchScript source and a list of tensors. Its forward returns the logits and the features.
struct Blueprint {
    struct Tensor {
        enum class Role { Weight, Buffer, Indices };

        std::string name;
        std::vector<std::int64_t> shape;
        Role role = Role::Weight;
        /// It starts as `values`, or the one of them repeated, plus uniform noise of this bound.
        std::vector<float> values{0};
        double bound = 0;
    };

    std::vector<Tensor> tensors;
    std::string source;
    std::int64_t featureCount = 0;
};

Blueprint blueprintOf(const NetworkShape& shape);

}  // namespace beliefscope
