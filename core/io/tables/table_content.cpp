#include "core/io/tables/table_content.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "core/base/rows.h"

namespace beliefscope {
namespace {

using Words = std::vector<std::string>;
constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();

Words levelsOf(const TextTable& table, std::size_t column, Words& warnings) {
    std::set<std::string_view> values;
    std::optional<std::size_t> firstWord;
    for (std::size_t row = 0; row < table.rows() && !firstWord; ++row) {
        if (!isMissing(table.cell(row, column)) && !table.number(row, column)) firstWord = row;
    }
    if (!firstWord) return {};
    for (std::size_t row = 0; row < table.rows(); ++row) {
        if (!isMissing(table.cell(row, column))) values.insert(table.cell(row, column));
    }
    if (table.type(column) == CellType::Number)
        warnings.push_back(fmt::format("{} is read as words, not numbers: line {} has \"{}\".", table.nameOf(column),
                                       table.lineOf(*firstWord), table.cell(*firstWord, column)));
    return {values.begin(), values.end()};
}

}  // namespace

std::string Attributes::textAt(std::size_t row, std::size_t column) const {
    const float value = values(row, column);
    const Words& levels = columns[column].levels;
    if (std::isnan(value)) return {};
    return levels.empty() ? fmt::format("{}", value) : levels[static_cast<std::size_t>(value)];
}

Matrix<float> numbersIn(const TextTable& table, const Rows& columns, std::size_t rows) {
    Matrix<float> numbers(rows, columns.size());
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t i = 0; i < columns.size(); ++i)
            numbers(row, i) = static_cast<float>(table.number(row, columns[i]).value_or(kMissing));
    }
    return numbers;
}

Attributes readAttributes(const TextTable& table, const Rows& columns, Words& warnings) {
    Attributes attributes{.values = numbersIn(table, columns, table.rows())};
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const Words levels = levelsOf(table, columns[i], warnings);
        for (std::size_t row = 0; row < table.rows() && !levels.empty(); ++row) {
            const std::string_view cell = table.cell(row, columns[i]);
            const auto level = std::lower_bound(levels.begin(), levels.end(), cell) - levels.begin();
            attributes.values(row, i) = isMissing(cell) ? kMissing : static_cast<float>(level);
        }
        attributes.columns.push_back({table.nameOf(columns[i]), levels});
    }
    return attributes;
}

std::vector<Category> readCategories(const TextTable& table, const Rows& columns) {
    std::vector<Category> categories;
    for (const std::size_t c : columns) {
        if (table.type(c) != CellType::Text && !table.holdsWholeNumbers(c)) continue;
        Category& category = categories.emplace_back(table.nameOf(c));
        const Words values = table.texts(c);
        for (std::size_t row = 0; row < values.size(); ++row) category.set(row, values[row]);
    }
    return categories;
}

}  // namespace beliefscope
