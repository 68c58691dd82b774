#pragma once
// This header is private to core. Projects and saved fits store settings in the same form.

#include "core/io/json.h"
#include "core/study/settings.h"

namespace beliefscope {

/// JSON must be UTF-8 and the name of a file or folder need not be, so such a name is stored as a list of its bytes.
Json nameJson(const std::string& name);
std::string nameFrom(const Json& json);

Json settingsJson(const Settings& settings);
/// These throw UsageError for a name or a value that is not allowed.
Settings settingsFrom(const Json& json);
ParameterValues parametersFrom(const std::vector<Parameter>& parameters, const Json& json);

/// Returns the settings under which a saved fit of format 1 comes out as it did when it was saved.
Settings withFirstFormatFit(Settings settings);

}  // namespace beliefscope
