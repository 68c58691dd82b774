#include "core/data/table_layout.h"

#include <fmt/core.h>

#include <set>

#include "core/base/error.h"
#include "core/base/rows.h"
#include "core/base/text.h"

namespace beliefscope {
namespace {

using Column = std::optional<std::size_t>;
constexpr std::size_t kFewValues = 20;

struct Variety {
    std::size_t distinct = 0;
    /// Equal values stand together, as in a table that is sorted by its class.
    bool isGrouped = false;
};

Variety varietyOf(const TextTable& table, std::size_t column) {
    std::set<std::string_view> values;
    std::size_t runs = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        values.insert(table.cell(row, column));
        if (row == 0 || table.cell(row, column) != table.cell(row - 1, column)) ++runs;
    }
    return {values.size(), runs == values.size()};
}

Column chosenColumn(const TextTable& table, const std::string& choice) {
    std::vector<std::string> names;
    for (std::size_t c = 0; c < table.columns(); ++c) {
        if (asciiLower(table.header(c)) == asciiLower(choice)) return c;
        names.push_back(table.nameOf(c));
    }
    if (choice == "none") return std::nullopt;
    const std::size_t position = choice == "last" ? table.columns() : parseNumber<std::size_t>(choice).value_or(0);
    if (position >= 1 && position <= table.columns()) return position - 1;
    throw InputError(table.file(),
                     fmt::format("it has no column \"{}\"; its columns are numbered 1 to {}{}", choice, table.columns(),
                                 table.hasHeader() ? ": " + listInWords(names, "and", 12) : ""));
}

bool isDiscrete(const TextTable& table, std::size_t column) {
    return table.type(column) == CellType::Text || table.holdsWholeNumbers(column);
}

Column columnHeadedClass(const TextTable& table) {
    Column best;
    for (std::size_t c = 0; c < table.columns(); ++c) {
        const auto rank = classHeaderRank(table.header(c));
        if (rank && (isDiscrete(table, c) || table.type(c) == CellType::Missing) &&
            (!best || rank < classHeaderRank(table.header(*best))))
            best = c;
    }
    return best;
}

/// Whole numbers that rise throughout, or that are a range in any order.
bool isCount(const TextTable& table, std::size_t column) {
    std::vector<double> numbers;
    for (std::size_t row = 0; row < table.rows(); ++row) numbers.push_back(table.number(row, column).value_or(0));
    const auto [least, most] = std::minmax_element(numbers.begin(), numbers.end());
    return std::is_sorted(numbers.begin(), numbers.end()) || *most - *least + 1 == static_cast<double>(table.rows());
}

bool isId(const TextTable& table, std::size_t column, bool hasPaths) {
    static const std::set<std::string> words{"id",   "index", "name",     "row",      "sample",    "file",      "#",
                                             "path", "image", "filename", "image_id", "sample_id", "unnamed: 0"};
    if (table.columns() == 1 || !isDiscrete(table, column)) return false;
    if (words.contains(asciiLower(table.header(column)))) return true;
    if (column > 0) return false;
    if (table.hasHeader() && table.header(0).empty()) return true;
    // A few rows are all distinct by chance.
    if (hasPaths || (table.hasHeader() && table.rows() < kFewValues)) return false;
    const std::size_t distinct = varietyOf(table, 0).distinct;
    if (table.type(0) == CellType::Text)
        return distinct >= std::min(table.rows(), table.columns() + 1) && 10 * distinct >= 9 * table.rows();
    return distinct == table.rows() && table.rows() > std::min(table.columns(), kFewValues) && isCount(table, 0);
}

/// The only column of its type, or else one of the two ends that takes few values.
void guessClass(TableLayout& layout, const TextTable& table) {
    const Rows& rest = layout.rest;
    Rows texts = rest;
    std::erase_if(texts, [&](std::size_t c) { return table.type(c) != CellType::Text; });
    Rows discrete = rest;
    std::erase_if(discrete, [&](std::size_t c) { return !isDiscrete(table, c); });
    const auto isEnd = [&](std::size_t c) { return c == rest.front() || c == rest.back(); };
    if (texts.size() == 1 || (discrete.size() == 1 && rest.size() > 2 && isEnd(discrete.front()))) {
        layout.classColumn = (texts.empty() ? discrete : texts).front();
        return;
    }
    std::vector<std::tuple<bool, std::size_t, bool, std::size_t>> ends;  // the likeliest sorts first
    for (const std::size_t c : discrete) {
        const Variety variety = isEnd(c) ? varietyOf(table, c) : Variety();
        if (variety.distinct < 2 || variety.distinct > std::max<std::size_t>(kFewValues, rest.size())) continue;
        if (variety.distinct <= table.rows() / 2 || discrete.size() < rest.size())
            ends.emplace_back(!variety.isGrouped, variety.distinct, c != rest.back(), c);
    }
    std::sort(ends.begin(), ends.end());
    if (!ends.empty()) layout.classColumn = std::get<3>(ends.front());
    if (ends.size() > 1) layout.rivalColumn = std::get<3>(ends.back());
}

}  // namespace

TableLayout layOut(const TextTable& table, const std::string& classColumn, TablePurpose purpose) {
    TableLayout layout{.classColumn =
                           classColumn.empty() ? columnHeadedClass(table) : chosenColumn(table, classColumn)};
    for (std::size_t c = 0; c < table.columns(); ++c) {
        if (!layout.pathColumn && c != layout.classColumn && table.type(c) == CellType::ImagePath)
            layout.pathColumn = c;
    }
    for (std::size_t c = 0; c < table.columns(); ++c) {
        if (c == layout.classColumn || c == layout.pathColumn) continue;
        if (!layout.idColumn && isId(table, c, layout.pathColumn.has_value())) {
            layout.idColumn = c;
        } else {
            layout.rest.push_back(c);
        }
    }
    if (layout.classColumn || !classColumn.empty() || layout.rest.empty()) return layout;

    layout.isClassGuessed = true;
    const bool isList = purpose == TablePurpose::Labels || layout.pathColumn;
    if (isList && isDiscrete(table, layout.rest.front())) {
        layout.classColumn = layout.rest.front();
    } else {
        guessClass(layout, table);
    }
    std::erase(layout.rest, layout.classColumn);
    return layout;
}

}  // namespace beliefscope
