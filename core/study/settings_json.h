#pragma once
// This header is private to core. Projects and saved fits store settings in the same form.

#include "core/io/json.h"
#include "core/study/settings.h"

namespace beliefscope {

Json settingsJson(const Settings& settings);
/// These throw UsageError for a name or a value that is not allowed.
Settings settingsFrom(const Json& json);
ParameterValues parametersFrom(const std::vector<Parameter>& parameters, const Json& json);

}  // namespace beliefscope
