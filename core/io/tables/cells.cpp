#include "core/io/tables/cells.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "core/io/images/image_folder.h"

namespace beliefscope {
namespace {

constexpr std::string_view kMinusSign = "−";

bool isDigits(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool isGrouped(std::string_view whole, char mark) {
    if (whole.starts_with('-')) whole.remove_prefix(1);
    const auto groups = split(whole, mark);
    return groups.size() > 1 && isDigits(groups[0]) && groups[0].size() <= 3 && groups[0][0] != '0' &&
           std::all_of(groups.begin() + 1, groups.end(),
                       [](auto group) { return group.size() == 3 && isDigits(group); });
}

}  // namespace

bool isMissing(std::string_view cell) {
    static constexpr std::array<std::string_view, 11> kMarks{"",  "?",  "NA",   "N/A",  "n/a", "#N/A",
                                                             "-", "--", "null", "NULL", "None"};
    return std::find(kMarks.begin(), kMarks.end(), cell) != kMarks.end();
}

bool couldBeThousands(std::string_view cell) {
    return isGrouped(cell, ',') || isGrouped(cell, '.');
}

std::optional<double> numberIn(std::string_view cell, char decimalMark) {
    if (decimalMark == '.') {
        if (const auto plain = parseNumber<double>(cell)) return plain;
    }
    std::string text(cell.substr(cell.starts_with('+') ? 1 : 0));
    if (text.starts_with(kMinusSign)) text.replace(0, kMinusSign.size(), 1, '-');
    const char groupMark = decimalMark == '.' ? ',' : '.';
    for (const std::string_view space : {" ", "\u00A0", "\u202F"}) {
        for (auto at = text.find(space); at != std::string::npos; at = text.find(space))
            text.replace(at, space.size(), 1, groupMark);
    }
    if (text.find(groupMark) != std::string::npos) {
        if (!isGrouped(split(text, decimalMark).front(), groupMark)) return std::nullopt;
        std::erase(text, groupMark);
    }
    std::replace(text.begin(), text.end(), decimalMark, '.');
    return parseNumber<double>(text);
}

CellType typeOf(std::string_view cell) {
    if (isMissing(cell)) return CellType::Missing;
    if (numberIn(cell, '.') || numberIn(cell, ',')) return CellType::Number;
    return isImageName(cell) ? CellType::ImagePath : CellType::Text;
}

}  // namespace beliefscope
