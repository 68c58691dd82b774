#include "core/io/text_file.h"

#include <fmt/core.h>
#include <utf8cpp/utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <memory>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"

namespace beliefscope {

std::string readText(const fs::path& file, std::uintmax_t mostMebibytes) {
    requireReadableFile(file);
    if (fs::file_size(file) > mostMebibytes << 20)
        throw InputError(file, fmt::format("the file is over the limit of {} MiB", mostMebibytes));
    std::string text = readFile(file);
    if (!utf8::is_valid(text) || text.find('\0') != std::string::npos)
        throw InputError(file, "this is not UTF-8 text; save it as UTF-8");
    std::size_t kept = 0;
    for (std::size_t i = utf8::starts_with_bom(text) ? 3 : 0; i < text.size(); ++i) {
        if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
    return text;
}

bool containsFolded(std::string_view text, std::string_view part) {
    const auto isAsFolded = [](unsigned char letter) { return letter < 0x80 && (letter < 'A' || letter > 'Z'); };
    return (std::ranges::all_of(text, isAsFolded) ? text.find(part) : folded(text).find(part)) != std::string::npos;
}

std::string folded(std::string_view text) {
    // ASCII takes a fast path. Unicode folding is many times slower, and a search reads every id on each keystroke.
    if (std::all_of(text.begin(), text.end(), [](unsigned char letter) { return letter < 0x80; }))
        return asciiLower(text);
    const std::string source(text);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> result(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(source.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : source;
}

}  // namespace beliefscope
