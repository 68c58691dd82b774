#pragma once
// This header is private to core. MODEL.json and project files store preprocessing in the same form.

#include "core/io/images/preprocessing.h"
#include "core/io/json.h"

namespace beliefscope {

/// Reads preprocessing from JSON. Throws UsageError for a value that is out of range.
Preprocessing preprocessingFrom(const Json& json);
Json toJson(const Preprocessing& steps);

/// Reads preprocessing from a Hugging Face preprocessor_config.json.
Preprocessing preprocessingOfProcessor(const Json& json);

}  // namespace beliefscope
