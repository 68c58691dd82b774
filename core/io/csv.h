#pragma once

#include <string>
#include <string_view>

namespace beliefscope {

/// Escapes a user's text as a CSV cell. Text that a spreadsheet would take for a formula gets a leading apostrophe.
inline std::string csvText(std::string_view text) {
    std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    // Text with a semicolon is quoted too, since spreadsheets in many locales split at semicolons.
    return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace beliefscope
