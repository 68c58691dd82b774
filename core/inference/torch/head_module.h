#pragma once

#include <string>

#include "core/learn/head.h"

namespace beliefscope {

/// Returns the content of a TorchScript module that takes features, and returns the head's logits and those features.
/// The head must have its `layer`.
std::string torchScriptOf(const Head& head);

}  // namespace beliefscope
