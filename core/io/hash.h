#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace beliefscope {

/// Returns the SHA-256 digest in hexadecimal. Trusted models are identified by it, so it must be a cryptographic hash.
std::string sha256(std::string_view content);

/// Returns the CRC-32, which detects accidental damage.
std::uint32_t checksum(std::string_view content);

}  // namespace beliefscope
