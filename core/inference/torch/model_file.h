#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace beliefscope {

/// For content that is plainly not TorchScript: what it is, and how to get a model that opens.
std::optional<std::string> whyNotTorchScript(const std::filesystem::path& name, std::string_view content);

}  // namespace beliefscope
