#pragma once
// Private to core. MODEL.json and project files spell preprocessing alike.

#include "core/io/images/preprocessing.h"
#include "core/io/json.h"

namespace beliefscope {

/// Throws UsageError for a value that is out of range.
Preprocessing preprocessingFrom(const Json& json);
Json toJson(const Preprocessing& steps);

/// From a Hugging Face preprocessor_config.json.
Preprocessing preprocessingOfProcessor(const Json& json);

}  // namespace beliefscope
