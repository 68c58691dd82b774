#pragma once

#include <memory>

#include "core/base/outputs.h"
#include "core/io/images/preprocessing.h"
#include "core/io/models/class_names.h"
#include "core/io/tables/table_content.h"
#include "core/learn/prototype_layer.h"

namespace beliefscope {

/// What a model's own files say of its classes and its preprocessing.
struct ModelCard {
    ClassNames classes;
    std::filesystem::path classesFile;
    Preprocessing preprocessing;
    /// Where the preprocessing was found, such as "resnet.json"; empty where it was not.
    std::string preprocessingOrigin;
    /// For a model whose outputs are evidence.
    std::optional<EvidencePrior> prior;
    /// For a model of a table's rows: its columns, and the words that it numbers.
    std::vector<Attributes::Column> columns;
    /// For a model whose last layer is a DS layer.
    std::shared_ptr<const PrototypeLayer> prototypes;
};

/// Takes each item from the first of these that has it: MODEL.json beside the model, model.json inside it, and Hugging
/// Face's config.json and preprocessor_config.json beside it. It runs nothing of the model.
ModelCard readModelCard(const std::filesystem::path& model);

/// The content of a MODEL.json.
std::string modelCardJson(const ClassNames& classes, const Preprocessing& steps);
std::string modelCardJson(const ModelCard& card);

}  // namespace beliefscope
