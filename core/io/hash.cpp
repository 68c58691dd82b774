#include "core/io/hash.h"

#include <fmt/format.h>
#include <openssl/sha.h>
#include <zlib.h>

#include <array>

namespace beliefscope {

std::string sha256(std::string_view content) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    ::SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(), digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::uint32_t checksum(std::string_view content) {
    return ::crc32_z(0, reinterpret_cast<const unsigned char*>(content.data()), content.size());
}

}  // namespace beliefscope
