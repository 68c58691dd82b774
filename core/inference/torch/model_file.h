#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/paths.h"

namespace beliefscope {

/// If the content is clearly not TorchScript, returns a message that says what it is and how to get a model that opens.
std::optional<std::string> whyNotTorchScript(const fs::path& name, std::string_view content);

}  // namespace beliefscope
