#pragma once

#include "core/base/outputs.h"
#include "core/io/images/preprocessing.h"
#include "core/io/models/class_names.h"
#include "core/io/tables/table_content.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

/// The metadata in a model's files, such as its classes and its preprocessing.
struct ModelCard {
    ClassNames classes;
    fs::path classesFile;
    Preprocessing preprocessing;
    /// The file that the preprocessing came from, such as "resnet.json". It is empty if none was found.
    std::string preprocessingOrigin;
    /// The prior, if the model's outputs are evidence.
    std::optional<EvidencePrior> prior;
    /// The input columns of a model for tabular data, with the levels of each categorical column.
    std::vector<Attributes::Column> columns;
    /// The prototypes, if the model's last layer is a DS layer.
    std::shared_ptr<const PrototypeLayer> prototypes;
    /// True for a backbone, whose output is features and not logits.
    bool givesFeatures = false;
};

/// Reads a model's card without running the model. Each item comes from the first of these files that has it: the .json
/// named after the model, MODEL.json beside it, model.json or ONNX metadata inside it, and Hugging Face's config.json
/// and preprocessor_config.json beside it.
ModelCard readModelCard(const fs::path& model);

/// Returns the content of a MODEL.json.
std::string modelCardJson(const ClassNames& classes, const Preprocessing& steps);
std::string modelCardJson(const ModelCard& card);

}  // namespace beliefscope
