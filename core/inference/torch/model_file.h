#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace beliefscope {

/// If the content is clearly not TorchScript, returns a message that says what it is and how to get a model that opens.
std::optional<std::string> whyNotTorchScript(std::string_view content);

}  // namespace beliefscope
