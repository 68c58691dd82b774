#pragma once

#include "core/base/paths.h"
#include "core/inference/classifier.h"

namespace beliefscope {

// The LibTorch back end, for TorchScript models. A model's features are its own second output or, failing that, the
// input of its last linear layer.

/// Throws InputError if the file is no model, or the model accepts none of the input shapes. Throws a Question if
/// several of its outputs could be the logits.
std::shared_ptr<const Classifier> openTorchScript(const fs::path& file, const ClassifierOptions& options);
/// The same for a file's content. `name` is used in messages.
std::shared_ptr<const Classifier> loadTorchScript(const std::string& content, const fs::path& name,
                                                  const ClassifierOptions& options);
/// The content of a model that feeds the features of `file` to the TorchScript `head`, with `card` as its model.json.
std::string withHead(const fs::path& file, const ClassifierOptions& options, const std::string& head,
                     const std::string& card);
/// The content of a frozen model that takes N×C×H×W floats, and returns only the raw scores and any features of `file`.
std::string plainTorchScript(const fs::path& file, const ClassifierOptions& options);

}  // namespace beliefscope
