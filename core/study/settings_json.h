#pragma once
// Private to core. Projects and saved fits spell settings alike.

#include "core/io/json.h"
#include "core/study/settings.h"

namespace beliefscope {

Json settingsJson(const Settings& settings);
/// Throws UsageError for a name or a value that is not allowed.
Settings settingsFrom(const Json& json);

}  // namespace beliefscope
