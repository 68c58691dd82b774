#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace beliefscope {

/// In hexadecimal. It is cryptographic because a model is trusted by it.
std::string sha256(std::string_view content);

/// CRC-32, to notice damage.
std::uint32_t checksum(std::string_view content);

}  // namespace beliefscope
