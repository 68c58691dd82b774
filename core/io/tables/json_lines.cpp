#include "core/io/tables/json_lines.h"

#include <set>

#include "core/base/text.h"
#include "core/io/json.h"

namespace beliefscope {
namespace {

std::string quotedCell(const Json& value) {
    std::string cell = "\"";
    for (const char letter : value.is_string()                          ? value.get<std::string>()
                             : value.is_primitive() && !value.is_null() ? value.dump()
                                                                        : "")
        cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

}  // namespace

std::string csvOfJsonLines(const fs::path& file, std::string_view text) {
    std::vector<Json> rows;
    std::set<std::string> keys;
    for (const std::string_view line : split(text, '\n')) {
        if (trimmed(line).empty()) continue;
        rows.push_back(readJson(file, line, [](const Json& json) { return Json(json.get<Json::object_t>()); }));
        for (const auto& item : rows.back().items()) keys.insert(item.key());
    }
    std::string csv;
    const auto addLine = [&](const auto& cellOf) {
        for (const std::string& key : keys) csv += quotedCell(cellOf(key)) + (key == *keys.rbegin() ? '\n' : ',');
    };
    addLine([](const std::string& key) { return Json(key); });
    for (const Json& row : rows) addLine([&](const std::string& key) { return row.value(key, Json()); });
    return csv;
}

}  // namespace beliefscope
