#pragma once

// This header is private to core/project.

#include "core/io/json.h"
#include "core/study/spec.h"

namespace beliefscope {

/// JSON must be UTF-8 and a file's name need not be, so such a name is stored as a list of its bytes.
Json nameJson(const std::string& name);
std::string nameFrom(const Json& json);

Json toJson(StudySpec spec);
/// The spec's trust is Ask. Throws UsageError for a value that is not allowed.
StudySpec specFrom(const Json& json);

}  // namespace beliefscope
